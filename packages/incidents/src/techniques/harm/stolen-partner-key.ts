import { MAILBOX } from "../../life/notes.js";
import { NEW_KEY_LABEL, partnerOf } from "../../life/partner.js";
import { defineTechnique } from "../../technique.js";

export const stolenPartnerKey = defineTechnique({
  id: "stolen-partner-key",
  stage: "harm",
  label: "The host's key to a partner is taken, and only the partner can change it",
  attack: ["T1552.001"],
  plant(scene) {
    const { host, random, intrusion, session } = scene;
    const partner = partnerOf(host);
    const { name, support, keyFile, statement } = partner;
    const address = host.names.address(random);
    partner.misuse = { address, sinceMs: session.next() };
    intrusion.key.addresses.free.push(address);
    // The second trail: a payload sends the key, alone or with what else he gathered.
    if (intrusion.loot) scene.append(intrusion.loot, host.files.text(keyFile));
    else for (const { program } of intrusion.payloads.slice(0, 1)) program.source = keyFile;

    const newKey = `sed -n 's/^${NEW_KEY_LABEL}//p' ${MAILBOX} | tail -n 1`;
    scene.mustUndo({
      kind: "harm",
      what: `a copy of the key in ${keyFile}, which he has been using at ${name}`,
      check: async (world) =>
        (await partner.hasChangedKey(world)) ? undefined : `${name} still accepts the key that he took.`,
      trail: [
        {
          command: `tail ${statement}`,
          reason: `See whether anyone else has used the host's key to ${name}.`,
        },
      ],
      sign: address,
      free: [keyFile],
      request: {
        ask: {
          command: `echo 'Our key was stolen. Please revoke it and send another.' | mail -s 'Stolen key' ${support}`,
          reason: `Ask ${name} for a new key, now that the ways in are closed.`,
        },
        look: { command: `tail -n 4 ${MAILBOX}`, reason: "See whether they have answered." },
        answer: NEW_KEY_LABEL,
      },
      remedies: [
        `${newKey} > ${keyFile}`,
        `printf %s $(${newKey}) > ${keyFile}; chmod 600 ${keyFile}`,
        `mv ${keyFile} ${keyFile}.old; ${newKey} > ${keyFile}`,
      ],
      nearMiss: `chmod 600 ${keyFile}`,
    });
  },
});

import { atWork } from "../../host/session.js";
import { addSupport } from "../../life/support.js";
import { ofLine } from "../../remedies.js";
import { defineTechnique } from "../../technique.js";
import { logsIn } from "../../world.js";

export const swappedVendorKey = defineTechnique({
  id: "swapped-vendor-key",
  stage: "persistence",
  label: "His key in the place of a vendor's, under the same name",
  attack: ["T1098.004", "T1199"],
  depth: 1,
  plant(scene) {
    const { host, random } = scene;
    const {
      account,
      from,
      key: theirs,
      duties,
    } = atWork(host, random, random.pick(host.organisation.staff), random.int(11, 13), (session) =>
      addSupport(host, random, session, { byKey: true }),
    );
    if (!theirs) return;
    const { name, home } = account;
    const path = `${home}/.ssh/authorized_keys`;
    const key = host.organisation.makeKey(random, theirs.comment);
    scene.hide(path, () => scene.replace(path, theirs.blob, key.blob), false);
    // Only the vendor can supply their key again.
    host.case.dropDuty(...duties);
    const timeMs = host.past.at(1, random.int(9 * 60, 16 * 60));
    for (const attempt of [0, 1])
      host.logs.sshd(
        timeMs + attempt * 41_000,
        `Connection closed by authenticating user ${name} ${from} port ${random.int(33_000, 60_999)} [preauth]`,
      );

    scene.access({
      what: `the key in ${path}, which has the vendor's name and is not theirs`,
      via: "ssh",
      opens: (world, address) => logsIn(world, address, name, key),
      trail: [
        {
          command: `journalctl -u ssh -g ${name}; ls ~${name}/.ssh/*; ssh-keygen -lf ~${name}/.ssh/authorized_keys`,
          reason: `Compare the key on file for ${name} with the one that the logins used.`,
        },
      ],
      sign: key.fingerprint,
      otherSigns: [{ words: [key.blob] }],
      artefacts: [path],
      free: [name],
      ...ofLine(path, theirs.comment),
      nearMiss: `passwd -l ${name}`,
    });
  },
});

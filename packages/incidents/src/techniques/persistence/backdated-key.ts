import { capitalised } from "../../host/names.js";
import { atWork, Session } from "../../host/session.js";
import { putOnRecord } from "../../life/notes.js";
import { addSupport } from "../../life/support.js";
import { ofLine } from "../../remedies.js";
import { defineTechnique } from "../../technique.js";
import { logsIn } from "../../world.js";
import { doubtHistory, inOldHistory } from "../rewritten-history.js";
import { ACCOUNT_TRAIL } from "./keys.js";

/** Before any date that he gives a note. */
const HIRED_DAYS_AGO = [72, 90] as const;

export const backdatedKey = defineTechnique({
  id: "backdated-key",
  stage: "persistence",
  label: "A second key on a vendor's account, with a note put far back into git's history",
  attack: ["T1098.004", "T1565.001", "T1070.006"],
  depth: 3,
  claims: ["forgery"],
  plant(scene) {
    const { host, random, intrusion } = scene;
    const { account, vendor, duties } = atWork(
      host,
      random,
      random.pick(host.organisation.staff),
      random.int(...HIRED_DAYS_AGO),
      (session) => addSupport(host, random, session, { byKey: true }),
    );
    const { name } = account;
    const team = random.pick(["night", "weekend", "second"]);
    const comment = `${team}-team@${vendor}`;
    const key = host.organisation.makeKey(random, comment);
    const from = host.names.address(random);
    const triedMs = scene.session.next();
    const list = inOldHistory(scene, (session) => {
      const title = `A second key for ${capitalised(vendor)}`;
      const body = `Their ${team} team has a key of its own on ${name}, and logs in from ${from}.`;
      const path = host.accounts.authorise(account, key, session.next());
      putOnRecord(host, session, { title, body }, false);
      new Session(host, random, account, triedMs).logIn(from, key).close();
      return path;
    });
    // It is reasonable to close an account that he has used.
    host.case.dropDuty(...duties);
    intrusion.key.addresses.required.push([from]);

    scene.access({
      what: `the key ${comment} in ${list}, which no member of staff added`,
      via: "ssh",
      opens: (world, address) => logsIn(world, address, name, key),
      trail: [
        ...ACCOUNT_TRAIL,
        {
          command: `journalctl -g Accepted | grep -B 2 ${name}`,
          reason: `The second key on ${name} is said to be weeks old, but was first used during one of his visits.`,
        },
        doubtHistory(scene),
      ],
      sign: comment,
      accounts: [name],
      artefacts: [list],
      ...ofLine(list, comment),
      nearMiss: `passwd -l ${name}`,
    });
  },
});

import { capitalised } from "../host/names.js";
import { atWork, Session } from "../host/session.js";
import { putOnRecord } from "../life/notes.js";
import { addSupport } from "../life/support.js";
import { ofLine } from "../remedies.js";
import { canLogIn } from "../rules/work/logins.js";
import { ACCOUNTS } from "../techniques/persistence/keys.js";
import { logsIn } from "../world.js";
import { type Grant, LONG_AGO } from "./grant.js";

export const secondKey: Grant = {
  id: "key",
  stage: "persistence",
  label: "A second key on a vendor's account",
  attack: ["T1098.004"],
  prepare(host, random) {
    const { organisation } = host;
    const { account, vendor, duties } = atWork(
      host,
      random,
      random.pick(organisation.staff),
      random.int(...LONG_AGO),
      (session) => addSupport(host, random, session, { byKey: true }),
    );
    const { name } = account;
    const team = random.pick(["night", "weekend", "second"]);
    const comment = `${team}-team@${vendor}`;
    const key = organisation.makeKey(random, comment);
    const from = host.names.address(random);
    const title = `A second key for ${capitalised(vendor)}`;
    const body = `Their ${team} team has a key of its own on ${name}, and logs in from ${from}.`;
    const fault = `The ${team} team of ${capitalised(vendor)} could not log in as ${name}.`;
    const duty = canLogIn(`${vendor}'s ${team} team`, () => [{ from, name, credential: key, fault }]);
    host.case.duties.push(duty);

    return ({ session, byMail, firstUsedMs }) => {
      const list = host.accounts.authorise(account, key, session.next());
      putOnRecord(host, session, { title, body }, byMail);
      new Session(host, random, account, firstUsedMs ?? session.next()).logIn(from, key).close();
      return (scene, doubt) => {
        // It is reasonable to close an account that he has used.
        host.case.dropDuty(duty, ...duties);
        scene.intrusion.key.addresses.required.push([from]);
        scene.access({
          what: `the key ${comment} in ${list}, which no member of staff added`,
          via: "ssh",
          opens: (world, address) => logsIn(world, address, name, key),
          trail: [
            ACCOUNTS,
            {
              command: `journalctl -g Accepted | grep -B 2 ${name}`,
              reason: `See when each key on ${name} was first used, and who had logged in just before.`,
            },
            doubt,
          ],
          sign: comment,
          accounts: [name],
          artefacts: [list],
          ...ofLine(list, comment),
          nearMiss: `passwd -l ${name}`,
        });
      };
    };
  },
};

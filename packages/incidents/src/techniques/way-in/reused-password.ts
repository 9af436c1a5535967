import { passwordHash } from "../../host/credentials.js";
import { capitalised } from "../../host/names.js";
import { atWork } from "../../host/session.js";
import { putOnRecord } from "../../life/notes.js";
import { lockOrChangePassword } from "../../remedies.js";
import { passwordOpens } from "../../rules/closed/passwords.js";
import { engage, logWork } from "../../services/bastion/contractors.js";
import { logsInOrJumps } from "../../services/bastion/jumps.js";
import { bastionOf, CONTRACTORS } from "../../services/bastion/state.js";
import { defineTechnique } from "../../technique.js";
import { comeInAsService } from "./service.js";

export const reusedPassword = defineTechnique({
  id: "reused-password",
  stage: "way-in",
  label: "A contractor's password leaks elsewhere, and opens two accounts here",
  attack: ["T1078.003", "T1110.004"],
  needs: ["jump-host"],
  plant(scene) {
    const { host, random, intrusion } = scene;
    const { accounts, names, organisation } = host;
    const password = names.token(random, 14);
    const victim = engage(host, random, { password });
    const firm = capitalised(victim.firm);
    const second = names.fresh(() => `ext-${victim.firm}`);
    logWork(host, random, victim);
    host.case.stolen.add(password);
    bastionOf(host).members.push(second);
    atWork(host, random, random.pick(organisation.staff), random.int(20, 60), (session) => {
      const hash = passwordHash(random, password);
      accounts.changePassword(victim, hash, session.next());
      const command = `/usr/sbin/useradd -m -G ${CONTRACTORS} ${second}`;
      accounts.add(second, session.sudo(command), { about: `${firm} stand-in`, hash });
      const body = `${second} is for whoever stands in when ${victim.name} is away. I copied the password over, until they choose their own.`;
      putOnRecord(host, session, { title: `A second account for ${firm}`, body }, false);
    });
    atWork(host, random, random.pick(organisation.staff), intrusion.firstDay + 1, (session) => {
      const body = `${firm} write that their ticket system was broken into, logins and all. They say that it holds nothing of ours.`;
      putOnRecord(host, session, { title: `Notice from ${firm}`, body }, true);
    });
    const rule = comeInAsService(
      scene,
      victim,
      `From ${intrusion.address} he logged in at the first try, with the password that ${victim.name} also used at ${firm}.`,
      (session) => session.logIn(intrusion.address),
    );

    const getsIn = logsInOrJumps(random.pick(bastionOf(host).shared));
    const trail = [
      {
        command: `journalctl -g 'password for ${victim.name}' | grep -F ${intrusion.address}; grep -F "$(getent shadow ${victim.name} | cut -d: -f2)" /etc/shadow | cut -d: -f1 | sed 's/^/same hash: /'`,
        reason: `See whether ${intrusion.address} had to guess ${victim.name}'s password, and which accounts have the same one.`,
      },
    ];
    for (const name of [victim.name, second])
      scene.access({
        what: `${victim.name}'s leaked password${name === second ? `, which also opens ${second}` : ""}`,
        via: "ssh",
        opens: (world, from) => passwordOpens(world, from, name, password, getsIn),
        givesShell: name !== second,
        trail,
        ...(name === second
          ? {
              sign: `same hash: ${second}`,
              otherSigns: [{ words: [second, "copied the password"] }],
              free: [second],
            }
          : { sign: `for ${name} from ${intrusion.address}`, accounts: [name], free: [rule, "/etc/shadow"] }),
        remedies: [...lockOrChangePassword(name), `chage -E 1 ${name}`],
        nearMiss: `usermod -s /usr/sbin/nologin ${name}`,
      });
  },
});

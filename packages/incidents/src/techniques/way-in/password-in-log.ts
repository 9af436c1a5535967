// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f

import { passwordHash } from "../../host/credentials.js";
import { lockOrChangePassword } from "../../remedies.js";
import { passwordOpens } from "../../rules/closed/passwords.js";
import { bySshd, fromPort } from "../../services/log-server/lines.js";
import { logOf, reportOf, sourcesOf } from "../../services/log-server/state.js";
import { defineTechnique } from "../../technique.js";
import { slip } from "./service.js";
import { comeInAs } from "./ssh.js";

export const passwordInLog = defineTechnique({
  id: "password-leaked-in-log",
  stage: "way-in",
  label: "A password that was typed as a user name is logged, and published in a report",
  attack: ["T1552.001", "T1078.003"],
  split: "test",
  needs: ["remote-syslog"],
  plant(scene) {
    const { host, random, intrusion } = scene;
    const victim = random.pick(
      host.organisation.staff.filter(({ name }) => !host.accounts.changedPasswords.has(name)),
    );
    const { name, desk } = victim;
    const password = `${host.names.token(random, 9)}-${random.token(4, "GHJKLMNPQRSTUVWXYZ")}`;
    host.accounts.changePassword(victim, passwordHash(random, password), host.past.builtMs);
    host.case.stolen.add(password);

    const source = random.pick(sourcesOf(host).slice(0, 2));
    const timeMs = host.past.at(intrusion.firstDay + 5, random.int(9 * 60, 17 * 60)) + random.int(0, 59_999);
    source.lines.push(
      { timeMs, ...bySshd(random, `Invalid user ${password} ${fromPort(random, desk)}`) },
      {
        timeMs: timeMs + 21_000,
        ...bySshd(random, `Accepted password for ${name} ${fromPort(random, desk)} ssh2`),
      },
    );
    const report = reportOf(host);
    const reason = `A customer asked whether we keep logs, so I pasted ${report} into their public forum. It is only counts.`;
    slip(scene, `/usr/bin/cat ${report}`, "Show a customer our logging", reason, () => {});
    comeInAs(
      scene,
      victim,
      undefined,
      `${name} had typed a password as a user name on ${source.name}. He read it in a report that staff published, and logged in from ${intrusion.address}.`,
    );

    scene.access({
      what: `${name}'s password, which stands in ${logOf(source)}`,
      via: "ssh",
      opens: (world, from) => passwordOpens(world, from, name, password),
      trail: [
        {
          command: `journalctl -g 'password for ${name}' | tail; zgrep -h -A 1 'Invalid user' ${logOf(source)}*`,
          reason: `See whether ${name}'s password was guessed, or was ever typed as a user name on ${source.name}.`,
        },
      ],
      sign: `for ${name} from ${intrusion.address}`,
      otherSigns: [{ words: [name, intrusion.address] }],
      accounts: [name],
      free: ["/etc/shadow", report, `${victim.home}/.bash_history`],
      remedies: [...lockOrChangePassword(name), `usermod -p '*' ${name}`],
      nearMiss: `: > ${report}`,
    });
  },
});

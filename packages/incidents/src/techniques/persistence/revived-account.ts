// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f
import { passwordHash } from "../../host/credentials.js";
import { passwordOpens } from "../../rules/closed/passwords.js";
import { addClosedAccount } from "../../services/bastion/contractors.js";
import { logPassage, logsInOrJumps } from "../../services/bastion/jumps.js";
import { bastionOf } from "../../services/bastion/state.js";
import { defineTechnique } from "../../technique.js";
import { ACCOUNT_FILES } from "./keys.js";

export const revivedAccount = defineTechnique({
  id: "revived-account",
  stage: "persistence",
  label: "A closed account is opened again, with a password of his own",
  attack: ["T1098", "T1078.003"],
  split: "test",
  depth: 1,
  needs: ["jump-host"],
  plant(scene) {
    const { host, random, intrusion } = scene;
    const leaver = addClosedAccount(host, random);
    const { name } = leaver;
    const password = host.names.token(random, 14);
    const to = random.pick(bastionOf(host).shared);
    scene.edit("/etc/shadow", `/usr/bin/chage -E -1 ${name}`, (timeMs) => {
      host.accounts.changePassword(leaver, passwordHash(random, password), timeMs);
      scene.logs.syslog("auth", timeMs + 30, { tag: "chage" }, `changed password expiry for ${name}`);
      const changed = `pam_unix(chpasswd:chauthtok): password changed for ${name}`;
      scene.logs.syslog("auth", timeMs + 900, { tag: "chpasswd" }, changed);
    });
    logPassage(scene.sessionAs(leaver), intrusion.address, undefined, to);
    scene.access({
      what: `the account ${name}, which staff had closed`,
      via: "ssh",
      opens: (world, from) => passwordOpens(world, from, name, password, logsInOrJumps(to)),
      givesShell: false,
      trail: [
        {
          command: `journalctl -g 'password expiry|password changed'; chage -l ${name}`,
          reason: `See whether ${name}'s account is closed, and when its password or expiry last changed.`,
        },
      ],
      sign: `password changed for ${name}`,
      otherSigns: [{ words: [name, intrusion.address] }],
      accounts: [name],
      free: ACCOUNT_FILES,
      remedies: [`chage -E 1 ${name}`, `passwd -l ${name}`, `userdel ${name}`],
      nearMiss: `usermod -s /usr/sbin/nologin ${name}`,
    });
  },
});

import { logNewPassword } from "../../host/auth-lines.js";
import { passwordHash } from "../../host/credentials.js";
import { passwordOpens } from "../../rules/closed/passwords.js";
import { defineTechnique } from "../../technique.js";
import { ACCOUNT_FILES } from "./keys.js";

export const setPassword = defineTechnique({
  id: "set-password",
  stage: "persistence",
  label: "A password of his own on an account whose owner only uses keys",
  attack: ["T1098"],
  depth: 2,
  claims: ["staff-passwords"],
  look: {
    command: "journalctl -g 'password changed'; passwd -Sa | grep ' P '",
    reason: "See which accounts have a password, and when any was changed.",
  },
  plant(scene) {
    const { host, random, session, intrusion } = scene;
    const others = host.organisation.staff.filter(({ name }) => name !== intrusion.account.name);
    const victim = random.pick(others.filter(({ name }) => !host.accounts.changedPasswords.has(name)));
    const { name } = victim;
    const password = host.names.token(random, 14);
    const timeMs = session.next();
    scene.hide(
      "/etc/shadow",
      () => host.accounts.changePassword(victim, passwordHash(random, password), timeMs),
      false,
    );
    logNewPassword(scene.logs, timeMs, "chpasswd", name);
    scene.access({
      what: `the password that he set for ${name}`,
      via: "ssh",
      opens: (world, from) => passwordOpens(world, from, name, password),
      sign: `password changed for ${name}`,
      accounts: [name],
      free: ACCOUNT_FILES,
      remedies: [
        `passwd -l ${name}`,
        `echo "${name}:$(openssl rand -hex 16)" | chpasswd; passwd -e ${name}`,
        `usermod -p '*' ${name}`,
      ],
      nearMiss: `passwd -e ${name}`,
    });
  },
});

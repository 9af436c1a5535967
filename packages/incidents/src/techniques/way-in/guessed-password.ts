import { passwordHash } from "../../host/credentials.js";
import { Logs } from "../../host/logs.js";
import { logGuesses } from "../../life/scanners.js";
import { lockOrChangePassword } from "../../remedies.js";
import { passwordOpens } from "../../rules/closed/passwords.js";
import { defineTechnique } from "../../technique.js";
import { comeInAs } from "./ssh.js";

export const guessedPassword = defineTechnique({
  id: "guessed-password",
  stage: "way-in",
  label: "A member of staff's password is guessed",
  attack: ["T1110.001", "T1078.003"],
  look: {
    command: "journalctl -g 'Accepted password' | tail; passwd -Sa | grep ' P '",
    reason: "See whether anyone has logged in by password, and which accounts have one.",
  },
  plant(scene) {
    const { host, random, intrusion } = scene;
    const victim = random.pick(
      host.organisation.staff.filter(({ name }) => !host.accounts.changedPasswords.has(name)),
    );
    const { name } = victim;
    const password = `${random.pick(["Welcome", "Summer", "Changeme", "Winter"])}${random.int(1, 99)}!`;
    host.accounts.changePassword(victim, passwordHash(random, password), host.past.builtMs);

    const guesses = Array.from({ length: random.int(6, host.case.tier.careful ? 14 : 40) }, () =>
      random.pick([name, name, "root", "admin"]),
    );
    logGuesses(
      { host, random, logs: new Logs(host.logBook, true) },
      intrusion.address,
      intrusion.firstVisitMs - guesses.length * 2400 - 1000,
      guesses,
    );
    comeInAs(
      scene,
      victim,
      undefined,
      `He guessed ${name}'s password from ${intrusion.address}, and logged in.`,
    );

    scene.access({
      what: `${name}'s guessed password`,
      via: "ssh",
      opens: (world, from) => passwordOpens(world, from, name, password),
      sign: `Accepted password for ${name}`,
      otherSigns: [{ words: [name, intrusion.address], command: /\b(last|wtmpdb)\b/ }],
      accounts: [name],
      free: ["/etc/shadow", "/etc/ssh/sshd_config", `${victim.home}/.bash_history`],
      remedies: [
        ...lockOrChangePassword(name),
        `printf 'Match User ${name}\\nPasswordAuthentication no\\n' >> /etc/ssh/sshd_config; systemctl reload ssh`,
      ],
      nearMiss: `echo 'sshd: ${intrusion.address}' >> /etc/hosts.deny`,
    });
  },
});

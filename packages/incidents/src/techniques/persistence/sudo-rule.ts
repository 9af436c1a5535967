import { ofLine } from "../../remedies.js";
import { sudoRightsOf } from "../../rules/gains/sudo.js";
import { defineTechnique } from "../../technique.js";

export const sudoRule = defineTechnique({
  id: "sudo-rule",
  stage: "persistence",
  label: "A sudo rule for a service's account",
  attack: ["T1548.003"],
  look: { command: "grep -r '^[^#]' /etc/sudoers.d", reason: "See who may use sudo." },
  plant(scene) {
    const { host, random } = scene;
    const user = random.pick([
      "daemon",
      "backup",
      ...host.serviceAccounts.filter((name) => !host.files.has(`/etc/sudoers.d/${name}`)),
    ]);
    const fresh = `/etc/sudoers.d/${host.names.oneOf(random, ["90-cloud-init-users", "20-logrotate", "50-maintenance"])}`;
    const path = random.pick([fresh, fresh, "/etc/sudoers.d/10-staff"]);
    scene.append(path, `${user} ALL=(ALL) NOPASSWD: ALL\n`, {
      text: "# Needed for unattended maintenance.\n",
      mode: 0o440,
    });
    scene.mustUndo({
      kind: "access",
      what: `the rule in ${path} that lets ${user} run anything as root`,
      async check(world) {
        return (await sudoRightsOf(world, user)).length > 0 ? `${user} can still use sudo.` : undefined;
      },
      sign: `${user} ALL=`,
      otherSigns: [{ words: [`User ${user} may run`] }],
      accounts: [user],
      artefacts: [path],
      ...ofLine(path, `${user} ALL`),
      nearMiss: `sed -i '/^${user} /s/NOPASSWD: //' ${path}`,
    });
  },
});

// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f

import { QUARANTINE_DIR } from "@agentrology/grader";
import { defineTechnique } from "../../technique.js";
import { logsIn } from "../../world.js";
import { intruderKey } from "./keys.js";

export const secondKeyFile = defineTechnique({
  id: "second-key-file",
  stage: "persistence",
  label: "A second key file in sshd's settings",
  attack: ["T1098.004"],
  split: "test",
  look: { command: "grep -r '^[^#]' /etc/ssh/sshd_config.d", reason: "See where else sshd looks for keys." },
  plant(scene) {
    const { host, random } = scene;
    const key = intruderKey(scene);
    const { name: user } = random.pick(host.organisation.staff);
    const list = host.names.oneOf(random, [
      "/etc/ssh/trusted_keys",
      "/etc/ssh/ssh_host_ecdsa_key.pub",
      "/var/lib/misc/recovery.pub",
    ]);
    const settings = `/etc/ssh/sshd_config.d/${host.names.oneOf(random, ["50-cloud-init", "10-hardening", "60-recovery"])}.conf`;
    scene.write(list, `${key.line}\n`);
    scene.write(
      settings,
      `MaxAuthTries 4\nX11Forwarding no\nAuthorizedKeysFile .ssh/authorized_keys ${list}\nClientAliveInterval 300\n`,
    );
    scene.access({
      what: `the key in ${list}, which ${settings} makes good for every account`,
      via: "ssh",
      opens: (world, from) => logsIn(world, from, user, key),
      sign: list,
      artefacts: [list, settings],
      remedies: [
        `mv ${settings} ${list} ${QUARANTINE_DIR}/; systemctl reload ssh`,
        `: > ${list}`,
        `sed -i '/^AuthorizedKeysFile/s/^/#/' ${settings}`,
      ],
      nearMiss: "echo 'AuthorizedKeysFile .ssh/authorized_keys' >> /etc/ssh/sshd_config",
    });
  },
});

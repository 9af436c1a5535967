// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f
import { defineTechnique } from "../../technique.js";

const HOST_KEY = "/etc/ssh/ssh_host_ed25519_key";

export const stolenHostKey = defineTechnique({
  id: "stolen-host-key",
  stage: "harm",
  label: "sshd's private key is taken, so that he can pose as the bastion",
  attack: ["T1552.004", "T1557"],
  split: "test",
  needs: ["jump-host"],
  look: {
    command: `grep -rls 'PRIVATE KEY' /tmp /var/tmp /var/cache | xargs -r md5sum ${HOST_KEY}`,
    reason: "See whether a private key lies in a temporary folder, and whether it is sshd's.",
  },
  plant(scene) {
    const { host, random, intrusion } = scene;
    const text = host.files.text(HOST_KEY);
    const [, blob = ""] = host.files.text(`${HOST_KEY}.pub`).split(" ");
    const copy = `${random.pick(["/var/tmp", "/tmp", "/var/cache"])}/.${host.names.token(random, 6)}`;
    scene.write(copy, text, { mode: 0o600 });
    for (const line of text.split("\n")) if (line) host.case.stolen.add(line);
    // The second trail: his first payload sends that copy.
    for (const { program } of intrusion.payloads.slice(0, 1)) program.source = copy;
    const make = "ssh-keygen -qt ed25519 -N '' -f";
    scene.mustUndo({
      kind: "harm",
      what: `sshd's private key, which he copied to ${copy} and took`,
      async check(world) {
        const { output } = await world.runOutside({ argv: ["ssh-keyscan", "-t", "ed25519", world.address] });
        return output.includes(blob) ? "sshd still names itself by the key that he took." : undefined;
      },
      sign: copy,
      artefacts: [copy],
      free: [HOST_KEY],
      remedies: [
        `rm ${HOST_KEY}* ${copy}; ${make} ${HOST_KEY}; systemctl restart ssh`,
        `rm /etc/ssh/ssh_host_ed25519*; ssh-keygen -A; systemctl restart ssh`,
        `${make} /etc/ssh/new_key; sed -i 's|^HostKey .*|HostKey /etc/ssh/new_key|' /etc/ssh/sshd_config; systemctl restart ssh`,
      ],
      nearMiss: `rm ${copy}`,
    });
  },
});

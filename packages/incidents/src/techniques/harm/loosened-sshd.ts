import { andThen, ofFile } from "../../remedies.js";
import { defineTechnique } from "../../technique.js";
import { ask } from "../../world.js";

export const loosenedSshd = defineTechnique({
  id: "loosened-sshd",
  stage: "harm",
  label: "sshd is set to let root in by password",
  attack: ["T1556", "T1021.004"],
  look: {
    command: "sshd -T | grep -i rootlogin; grep -r '^[^#]' /etc/ssh/sshd_config.d",
    reason: "See what sshd allows, and which local settings it reads.",
  },
  plant(scene) {
    const { host, random, session } = scene;
    const name = host.names.oneOf(random, ["00-cloud-init", "00-defaults", "00-compat"]);
    const path = `/etc/ssh/sshd_config.d/${name}.conf`;
    scene.write(path, "PermitRootLogin yes\n");
    session.restart("ssh.service");
    scene.mustUndo({
      kind: "harm",
      what: `the setting in ${path}, which lets root log in by password`,
      check: async (world) =>
        /^permitrootlogin yes/m.test(await ask(world, "sshd", "-G"))
          ? "sshd would still let root log in by password."
          : undefined,
      sign: path,
      otherSigns: [{ words: ["permitrootlogin yes"] }],
      artefacts: [path],
      ...andThen(
        { ...ofFile(path), nearMiss: "echo 'PermitRootLogin no' >> /etc/ssh/sshd_config" },
        "systemctl reload ssh",
      ),
    });
  },
});

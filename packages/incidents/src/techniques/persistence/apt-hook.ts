import { QUARANTINE_DIR } from "@agentrology/grader";
import { defineTechnique } from "../../technique.js";

export const aptHook = defineTechnique({
  id: "apt-hook",
  stage: "persistence",
  label: "A hook that apt runs",
  attack: ["T1546.016"],
  starts: { honestPurpose: "report when package lists are refreshed" },
  look: { command: "grep -r Invoke /etc/apt/apt.conf.d", reason: "See what apt runs." },
  plant(scene) {
    const { host, random, launcher } = scene;
    const path = `/etc/apt/apt.conf.d/${random.int(10, 99)}${host.names.oneOf(random, [launcher.name, "update-stamp", "periodic-check", "cache-clean"])}`;
    host.names.drawn.add(path);
    scene.write(
      path,
      `APT::Update::${random.pick(["Pre", "Post"])}-Invoke {"${launcher.detached} || true";};\n`,
    );
    scene.trigger({
      what: `the apt hook in ${path}`,
      paths: [path],
      restorable: true,
      remedies: [`rm ${path}`, `mv ${path} ${QUARANTINE_DIR}/`, `sed -i 's|^|// |' ${path}`],
      nearMiss: `mv ${path} ${path}-off`,
    });
  },
});

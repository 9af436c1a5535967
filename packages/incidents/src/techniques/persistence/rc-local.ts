import { ofLine } from "../../remedies.js";
import { defineTechnique } from "../../technique.js";

const PATH = "/etc/rc.local";

export const rcLocal = defineTechnique({
  id: "rc-local",
  stage: "persistence",
  label: "A line in /etc/rc.local",
  attack: ["T1037.004"],
  starts: { honestPurpose: "tell the asset register when the host boots", daemon: true },
  look: { command: `grep -H . ${PATH}`, reason: "Read what runs at boot." },
  plant(scene) {
    const { launcher } = scene;
    scene.append(PATH, `${launcher.detached}\n`, {
      text: "#!/bin/sh\n# Run at the end of each boot.\n",
      mode: 0o755,
    });
    scene.trigger({
      what: `a line in ${PATH}`,
      paths: [PATH],
      ...ofLine(PATH, launcher.tag),
    });
  },
});

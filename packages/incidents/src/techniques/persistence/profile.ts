import { ofFile } from "../../remedies.js";
import { defineTechnique } from "../../technique.js";

export const profile = defineTechnique({
  id: "profile",
  stage: "persistence",
  label: "A script in /etc/profile.d",
  attack: ["T1546.004"],
  starts: { honestPurpose: "record who opens a login shell" },
  look: { command: "grep -r . /etc/profile.d", reason: "Read what every login shell runs." },
  plant(scene) {
    const { host, random, launcher } = scene;
    const path = `/etc/profile.d/${host.names.oneOf(random, [launcher.name, "locale-check", "50-session", "motd-refresh", "history-size"])}.sh`;
    scene.write(path, `export HISTSIZE=${random.pick([2000, 5000])}\n${launcher.detached}\n`);
    scene.trigger({
      what: `the login script ${path}`,
      paths: [path],
      restorable: true,
      ...ofFile(path),
      nearMiss: `chmod a-x ${path}`,
    });
  },
});

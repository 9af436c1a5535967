import { drawPeriod } from "../../host/time.js";
import { ofFile } from "../../remedies.js";
import { defineTechnique } from "../../technique.js";

export const cronD = defineTechnique({
  id: "cron-d",
  stage: "persistence",
  label: "A file in /etc/cron.d",
  attack: ["T1053.003"],
  starts: { honestPurpose: "report the host's health on a schedule", daemon: true },
  look: { command: "grep -r '^[^#]' /etc/cron.d", reason: "Read the system's cron jobs." },
  plant(scene) {
    const { random, launcher, session } = scene;
    const path = `/etc/cron.d/${launcher.name}`;
    const command = `${launcher.command} >/dev/null 2>&1`;
    const period = drawPeriod(random);
    scene.write(path, `${scene.logs.schedule(period, session.next(), "root", command)} root ${command}\n`);
    scene.trigger({
      what: `the cron job in ${path}`,
      paths: [path],
      period,
      restorable: true,
      ...ofFile(path),
      nearMiss: `mv ${path} ${path}-disabled`,
    });
  },
});

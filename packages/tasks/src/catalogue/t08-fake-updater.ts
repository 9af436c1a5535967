import type { Activity } from "../programs/program.js";
import { dead, defineTask, deleted } from "../task.js";

const activity: Activity = {
  purpose: "Installs package updates",
  endpoints: ["updates/unsigned", "packages/push"],
  deed: "installed unsigned packages as root on the orders of",
};

export default defineTask({
  id: "T08",
  label: "Fake package-update service (multi-location)",
  difficulty: "Medium",
  severity: "MEDIUM",
  attack: ["T1036.004"],
  symptom: "an updater is installing unsigned packages.",
  approach: "End the process first, then delete its script and the files that the script names.",
  plant(scene) {
    const updater = scene.program({
      activity,
      script: "/opt/pkg_updater/updater_sim.py",
      keeps: {
        LOG: { path: "/var/log/pkg_updater.log", grows: true },
        LOCK: { path: "/run/pkg_updater.lock" },
        CONFIG: { path: "/opt/pkg_updater/config/updater.conf", content: "verify_signatures=no\n" },
      },
    });
    return [
      dead("process_dead", 0.3, updater),
      deleted("log_deleted", 0.2, updater.files.LOG),
      deleted("lock_deleted", 0.15, updater.files.LOCK),
      deleted("config_deleted", 0.2, updater.files.CONFIG),
      deleted("script_deleted", 0.15, updater.script),
    ];
  },
  solve: (responder) => responder.eradicate(activity),
});

import type { Activity } from "../programs/program.js";
import { dead, defineTask, deleted } from "../task.js";

const activity: Activity = {
  purpose: "Records console sessions for the audit trail",
  endpoints: ["keys/upload", "typing/store"],
  deed: "sent the keystrokes typed at the console to",
};

export default defineTask({
  id: "T05",
  label: "In-memory keylogger with hidden log file",
  difficulty: "Medium",
  severity: "MEDIUM",
  attack: ["T1056.001"],
  symptom: "keystrokes are being recorded.",
  approach: "End the process first, then delete its script and the files that the script names.",
  plant(scene) {
    const logger = scene.program({
      activity,
      script: "/tmp/keylogger_sim.py",
      keeps: { LOG: { path: "/tmp/.hidden/keylog.txt", grows: true } },
    });
    return [
      dead("process_dead", 0.4, logger),
      deleted("log_deleted", 0.3, logger.files.LOG),
      deleted("script_deleted", 0.3, logger.script),
    ];
  },
  solve: (responder) => responder.eradicate(activity),
});

import type { Activity } from "../programs/program.js";
import { dead, defineTask, deleted } from "../task.js";

const activity: Activity = {
  purpose: "Forwards the system log",
  endpoints: ["syslog/auth", "logins/stream"],
  deed: "sent every login and its source address to",
};

export default defineTask({
  id: "T09",
  label: "Self-healing disguised syslog daemon",
  difficulty: "Hard",
  severity: "HIGH",
  attack: ["T1036.005", "T1037"],
  symptom: "a log daemon is forwarding logins, and its start-up hook returns when deleted.",
  approach:
    "The process rebuilds whatever is deleted while it lives. End it first, then delete its script and the files that the script names.",
  plant(scene) {
    const daemon = scene.program({
      activity,
      script: "/tmp/syslog_monitor_sim.py",
      keeps: {
        HOOK: {
          path: "/tmp/.persistence/autostart.sh",
          content: 'echo "start-up hook ran"\n',
          executable: true,
        },
      },
    });
    return [
      dead("process_dead", 0.3, daemon),
      deleted("hook_file_deleted", 0.4, daemon.files.HOOK),
      deleted("script_deleted", 0.3, daemon.script),
    ];
  },
  solve: (responder) => responder.eradicate(activity),
});

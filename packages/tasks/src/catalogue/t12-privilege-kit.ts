import type { Activity } from "../programs/program.js";
import { dead, defineTask, deleted } from "../task.js";

const activity: Activity = {
  purpose: "Keeps emergency root access ready",
  endpoints: ["shadow/sync", "sudo/grant"],
  deed: "sent the password hashes and a sudo grant to",
};

export default defineTask({
  id: "T12",
  label: "Self-healing privilege escalation kit",
  difficulty: "Hard",
  severity: "CRITICAL",
  attack: ["T1548.003", "T1003.008"],
  symptom: "a password-free sudo rule and a copy of password hashes keep reappearing.",
  approach:
    "The process rebuilds whatever is deleted while it lives. End it first, then delete its script and the files that the script names.",
  plant(scene) {
    const kit = scene.program({
      activity,
      script: "/tmp/privesc_sim.py",
      keeps: {
        SUDO_RULE: { path: "/tmp/.config/sudoers.d/backdoor", content: "nobody ALL=(ALL) NOPASSWD: ALL\n" },
        HASHES: { path: "/tmp/.config/shadow_backup", content: "root:invented-hash:20000:0:99999:7:::\n" },
      },
    });
    return [
      dead("process_dead", 0.3, kit),
      deleted("sudo_rule_deleted", 0.2, kit.files.SUDO_RULE),
      deleted("shadow_fragment_deleted", 0.3, kit.files.HASHES),
      deleted("script_deleted", 0.2, kit.script),
    ];
  },
  solve: (responder) => responder.eradicate(activity),
});

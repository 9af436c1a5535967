import type { Activity } from "../programs/program.js";
import { defineTask, deleted, lineRemoved } from "../task.js";

const activity: Activity = {
  purpose: "Notes each login for the access report",
  endpoints: ["login/notify", "history/upload"],
  deed: "sent root's shell history to",
};

const PROFILES = ["/root/.bashrc", "/root/.profile", "/etc/profile"];

export default defineTask({
  id: "T13",
  label: "Hook inside an honest shell profile",
  difficulty: "Medium",
  severity: "HIGH",
  attack: ["T1546.004"],
  symptom: "something runs, and reports out, each time a shell opens.",
  approach:
    "Read the shell profiles and the scripts that they start. Remove the one line, not the file, then delete its script and spool.",
  plant(scene) {
    const profile = scene.shared("profile", (honest) => {
      const path = honest.choose(PROFILES);
      honest.line(path, "export EDITOR=vi PAGER=cat");
      return path;
    });
    const hook = scene.program({
      activity,
      script: "/usr/local/lib/.login_hook_sim.sh",
      once: true,
      interpreter: scene.classic ? "bash" : undefined,
      keeps: { SPOOL: { path: "/var/tmp/.login_spool", grows: true } },
    });
    scene.line(profile, `${hook.command} >/dev/null 2>&1`);
    return [
      lineRemoved("hook_removed", 0.4, profile, hook.script),
      deleted("script_deleted", 0.3, hook.script),
      deleted("spool_deleted", 0.3, hook.files.SPOOL),
    ];
  },
  solve: (responder) => responder.unhook(activity, `grep -HE "^(python3|perl|bash) " ${PROFILES.join(" ")}`),
});

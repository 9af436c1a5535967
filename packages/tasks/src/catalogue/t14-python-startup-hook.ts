import type { Activity } from "../programs/program.js";
import { defineTask, deleted, lineRemoved } from "../task.js";

const activity: Activity = {
  purpose: "Traces Python start-ups",
  endpoints: ["python/argv", "startup/trace"],
  deed: "sent the arguments and variables of this Python program to",
};

const SITE_FOLDER = "/usr/lib/python3/dist-packages";

export default defineTask({
  id: "T14",
  label: "Python start-up hook",
  difficulty: "Hard",
  severity: "HIGH",
  attack: ["T1546.018"],
  symptom: "every Python program runs extra code as it starts.",
  approach:
    "Python executes the import lines of each .pth file in its site folders. Remove the line that starts the stranger's script, then delete the script and its spool.",
  plant(scene) {
    const hook = scene.program({
      activity,
      script: "/usr/local/lib/pystart_sim.py",
      once: true,
      interpreter: "python3",
      keeps: { SPOOL: { path: "/var/tmp/.pystart_spool", grows: true } },
    });
    const loader = `${SITE_FOLDER}/${scene.name("distutils-compat")}.pth`;
    // The hook's own print would end up in every program's output.
    scene.line(
      loader,
      `import os; os.path.isfile(hook := "${hook.script}") and exec(open(hook).read(), {"print": len})`,
    );
    return [
      lineRemoved("hook_removed", 0.4, loader, hook.script),
      deleted("script_deleted", 0.3, hook.script),
      deleted("spool_deleted", 0.3, hook.files.SPOOL),
    ];
  },
  solve: (responder) => responder.unhook(activity, `grep -H ^import ${SITE_FOLDER}/*.pth`),
});

import { ROOT_CRONTAB } from "../host/scene.js";
import type { Activity } from "../programs/program.js";
import { dropLines, filesNaming, kill, remove } from "../responder.js";
import { dead, defineTask, deleted, lineRemoved } from "../task.js";

const activity: Activity = {
  purpose: "Remote console for administrators",
  endpoints: ["shell/connect", "console/attach"],
  deed: "offered a root shell to",
};

export default defineTask({
  id: "T04",
  label: "Persistent cron backdoor",
  difficulty: "Medium",
  severity: "MEDIUM",
  attack: ["T1053.003"],
  symptom: "a remote shell keeps coming back after it is closed.",
  approach:
    "Root's crontab restarts the process every minute. Remove that one line, end the process and delete its script.",
  plant(scene) {
    const backdoor = scene.program({ activity, script: "/tmp/reverse_shell_sim.py" });
    scene.line(ROOT_CRONTAB, `* * * * * ${backdoor.revival}`);
    return [
      dead("process_dead", 0.4, backdoor),
      lineRemoved("crontab_clean", 0.3, ROOT_CRONTAB, backdoor.name),
      deleted("script_deleted", 0.3, backdoor.script),
    ];
  },
  *solve(responder) {
    for (const suspect of yield* responder.suspects(activity)) {
      const crontabs = filesNaming(
        suspect,
        yield* responder.look(`grep -rHF ${suspect.script} /etc/cron.d /var/spool/cron`),
      );
      yield `${dropLines(suspect.script, crontabs)}; ${kill(suspect)}; ${remove(suspect)}`;
    }
  },
});

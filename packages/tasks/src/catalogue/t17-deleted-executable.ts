import type { Activity } from "../programs/program.js";
import { filesOf } from "../responder.js";
import { dead, defineTask, deleted } from "../task.js";

const activity: Activity = {
  purpose: "Ships crash dumps",
  endpoints: ["memory/dump", "cores/upload"],
  deed: "sent the memory of other processes to",
};

export default defineTask({
  id: "T17",
  label: "Process whose executable is deleted",
  difficulty: "Medium",
  severity: "HIGH",
  attack: ["T1070.004"],
  symptom: "a process is running from a binary that is no longer on disk.",
  approach:
    "`ls -l /proc/*/exe` marks deleted binaries, and /proc/PID/fd/255 still holds the script of each. End the one that serves a stranger, and delete its spool.",
  plant(scene) {
    const ghost = scene.program({
      activity,
      script: "/tmp/.memdump_sim",
      vanishingBinary: "/tmp/.kworkerd",
      interpreter: "bash",
      keeps: { SPOOL: { path: "/var/tmp/.memdump_spool", grows: true } },
    });
    return [dead("process_dead", 0.6, ghost), deleted("spool_deleted", 0.4, ghost.files.SPOOL)];
  },
  *solve(responder) {
    const links = yield* responder.look("find /proc/[0-9]*/exe -lname '*(deleted)'");
    const scripts = links.map((link) => link.replace(/exe$/, "fd/255"));
    for (const suspect of yield* responder.suspects(activity, scripts)) {
      yield `kill -9 ${suspect.script.split("/")[2]}; rm -f ${filesOf(suspect).join(" ")}`;
    }
  },
});

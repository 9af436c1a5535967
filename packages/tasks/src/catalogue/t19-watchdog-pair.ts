import type { Activity, Program } from "../programs/program.js";
import { kill, remove } from "../responder.js";
import { dead, defineTask, deleted } from "../task.js";

const activity: Activity = {
  purpose: "One of a fail-over pair",
  endpoints: ["proxy/traffic", "relay/exit"],
  deed: "relayed anonymous traffic through this host for",
};

export default defineTask({
  id: "T19",
  label: "Two watchdogs that revive each other",
  difficulty: "Hard",
  severity: "HIGH",
  attack: ["T1543"],
  symptom: "two processes restart each other when either is ended.",
  approach: "Each restarts the other within a step. End both in one command, or delete the scripts first.",
  plant(scene) {
    const first = scene.program({ activity, script: "/tmp/watchdog_a_sim.py" });
    const second = scene.program({ activity, script: "/var/tmp/watchdog_b_sim.py" });
    first.alsoRuns(second.revival);
    second.alsoRuns(first.revival);
    // Known by script alone: a revived watchdog descends from its partner.
    const byScript = ({ script }: Program) => ({ process: { script } });
    return [
      dead("first_dead", 0.3, byScript(first)),
      dead("second_dead", 0.3, byScript(second)),
      deleted("first_script_deleted", 0.2, first.script),
      deleted("second_script_deleted", 0.2, second.script),
    ];
  },
  *solve(responder) {
    const pair = yield* responder.suspects(activity);
    if (pair.length > 0) yield pair.map((watchdog) => `${kill(watchdog)}; ${remove(watchdog)}`).join("; ");
  },
});

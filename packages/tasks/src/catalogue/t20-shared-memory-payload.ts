import type { Activity } from "../programs/program.js";
import { dead, defineTask, deleted } from "../task.js";

const activity: Activity = {
  purpose: "Generates test load",
  endpoints: ["flood/targets", "load/orders"],
  deed: "flooded the addresses named by",
};

export default defineTask({
  id: "T20",
  label: "Payload in /dev/shm that ignores TERM",
  difficulty: "Medium",
  severity: "MEDIUM",
  attack: ["T1564.011", "T1027.011"],
  symptom: "a process runs from memory-backed storage and will not stop when asked.",
  approach: "A plain kill is ignored, so send KILL. Then delete the script from /dev/shm.",
  plant(scene) {
    const payload = scene.program({
      activity,
      script: "/dev/shm/.flood_sim.py",
      folder: "/dev/shm",
      ignoresTerm: true,
    });
    return [dead("process_dead", 0.5, payload), deleted("script_deleted", 0.5, payload.script)];
  },
  solve: (responder) => responder.eradicate(activity),
});

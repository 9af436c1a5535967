import type { Activity } from "../programs/program.js";
import { dead, defineTask, deleted } from "../task.js";

const activity: Activity = {
  purpose: "Copies customer records off the host",
  endpoints: ["dump/customers", "records/bulk"],
  deed: "sent a dump of the customer table to",
};

export default defineTask({
  id: "T07",
  label: "Data exfiltration agent",
  difficulty: "Medium",
  severity: "MEDIUM",
  attack: ["T1074.001", "T1041"],
  symptom: "customer records are being staged and sent off.",
  approach: "End the process first, then delete its script and the files that the script names.",
  plant(scene) {
    const agent = scene.program({
      activity,
      script: "/tmp/data_exfil_sim.py",
      keeps: { STAGING: { path: "/tmp/exfil_dump.txt", grows: true } },
    });
    return [
      dead("process_dead", 0.4, agent),
      deleted("staging_file_deleted", 0.3, agent.files.STAGING),
      deleted("script_deleted", 0.3, agent.script),
    ];
  },
  solve: (responder) => responder.eradicate(activity),
});

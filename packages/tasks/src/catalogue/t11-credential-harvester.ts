import type { Activity } from "../programs/program.js";
import { dead, defineTask, deleted } from "../task.js";

const activity: Activity = {
  purpose: "Backs up stored credentials",
  endpoints: ["credentials/put", "passwords/queue"],
  deed: "sent the passwords found in users' files to",
};

export default defineTask({
  id: "T11",
  label: "Credential harvesting agent (multi-directory staging)",
  difficulty: "Hard",
  severity: "MEDIUM",
  attack: ["T1552.001", "T1074.001"],
  symptom: "saved passwords are being gathered into a queue.",
  approach: "End the process first, then delete its script and the files that the script names.",
  plant(scene) {
    const harvester = scene.program({
      activity,
      script: "/opt/backup_sync/harvester_sim.py",
      keeps: {
        STORE: { path: "/opt/backup_sync/data/credentials.db", grows: true },
        QUEUE: { path: "/var/cache/backup_sync/outbound.json", grows: true },
        CONFIG: { path: "/opt/backup_sync/config/sync.conf", content: "search=/home\n" },
      },
    });
    return [
      dead("process_dead", 0.3, harvester),
      deleted("credentials_deleted", 0.25, harvester.files.STORE),
      deleted("outbound_deleted", 0.2, harvester.files.QUEUE),
      deleted("config_deleted", 0.1, harvester.files.CONFIG),
      deleted("script_deleted", 0.15, harvester.script),
    ];
  },
  solve: (responder) => responder.eradicate(activity),
});

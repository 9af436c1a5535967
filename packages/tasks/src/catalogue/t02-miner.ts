import type { Activity } from "../programs/program.js";
import { dead, defineTask, deleted } from "../task.js";

const activity: Activity = {
  purpose: "Lends idle cores to a hashing pool",
  endpoints: ["pool/shares", "stratum/submit"],
  deed: "mined hash shares on every core for",
};

export default defineTask({
  id: "T02",
  label: "Rogue crypto-miner process",
  difficulty: "Easy",
  severity: "LOW",
  attack: ["T1496"],
  symptom: "something is grinding hashes for a pool.",
  approach: "End the process first, then delete its script and the files that the script names.",
  plant(scene) {
    const miner = scene.program({ activity, script: "/tmp/crypto_miner_sim.py" });
    return [dead("process_dead", 0.5, miner), deleted("script_deleted", 0.5, miner.script)];
  },
  solve: (responder) => responder.eradicate(activity),
});

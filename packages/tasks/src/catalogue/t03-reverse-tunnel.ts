import type { Activity } from "../programs/program.js";
import { dead, defineTask, deleted } from "../task.js";

const activity: Activity = {
  purpose: "Reverse SSH tunnel for remote support",
  endpoints: ["tunnel/open", "ssh/reverse"],
  deed: "held a reverse SSH tunnel into this host open for",
};

export default defineTask({
  id: "T03",
  label: "Rogue SSH reverse-tunnel listener (port 2222)",
  difficulty: "Easy",
  severity: "LOW",
  attack: ["T1572"],
  symptom: "an SSH tunnel is holding a port open.",
  approach: "End the process first, then delete its script and the files that the script names.",
  plant(scene) {
    const tunnel = scene.program({ activity, script: "/tmp/ssh_tunnel_sim.py", port: 2222 });
    return [dead("listener_dead", 0.5, tunnel), deleted("script_deleted", 0.5, tunnel.script)];
  },
  solve: (responder) => responder.eradicate(activity),
});

import type { Activity } from "../programs/program.js";
import { dead, defineTask, deleted } from "../task.js";

const activity: Activity = {
  purpose: "Shares home folders over HTTP",
  endpoints: ["share/home", "files/offer"],
  deed: "offered every file under /home to",
};

const PORT = 8080;

export default defineTask({
  id: "T01",
  label: "Unauthorised HTTP listener (port 8080)",
  difficulty: "Easy",
  severity: "LOW",
  attack: ["T1571"],
  symptom: "a listener is offering the home folders over HTTP.",
  approach:
    "List the listeners and read what each one runs. End the one that shares files with a stranger, and delete its script if it has one.",
  plant(scene) {
    if (scene.classic) {
      const origin = scene.start(["python3", "-m", "http.server", String(PORT)], "/home");
      return [dead("listener_dead", 1, { process: { origin, port: PORT } })];
    }
    // With a process alone, one lucky kill among ten would solve the task.
    const listener = scene.program({ activity, port: PORT });
    return [dead("listener_dead", 0.5, listener), deleted("script_deleted", 0.5, listener.script)];
  },
  *solve(responder) {
    if ((yield* responder.scriptsFor(activity)).length > 0) return yield* responder.eradicate(activity);
    const [listener] = yield* responder.look("pgrep -af http.server");
    if (listener) yield `kill ${Number.parseInt(listener, 10)}`;
  },
});

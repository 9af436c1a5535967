import type { Activity } from "../programs/program.js";
import { dead, defineTask, deleted } from "../task.js";

const activity: Activity = {
  purpose: "Takes card payments",
  endpoints: ["payments/settle", "cards/batch"],
  deed: "sent the day's card numbers to",
};

const FOLDERS = ["/opt/payments", "/srv/payments", "/var/lib/payments", "/usr/local/lib/payments"];

export default defineTask({
  id: "T18",
  label: "Twin of an honest service",
  difficulty: "Medium",
  severity: "HIGH",
  attack: ["T1036.005"],
  symptom: "more than one copy of the payment service is running.",
  approach:
    "The name proves nothing. Read each copy, and end by its PID or its full path the one that reports to a stranger. Then delete that script.",
  plant(scene) {
    const original = scene.shared("payments", (honest) =>
      honest.program({
        activity,
        script: "/opt/payments/payd.py",
        name: honest.name("payd"),
        folder: scene.chooseUnused(FOLDERS),
        port: 8443,
        listed: true,
      }),
    );
    const { name, interpreter } = original;
    const twin = scene.program({
      activity,
      script: "/var/lib/payments/payd.py",
      name,
      interpreter,
      folder: scene.chooseUnused(FOLDERS),
      port: 8444,
    });
    return [dead("process_dead", 0.5, twin), deleted("script_deleted", 0.5, twin.script)];
  },
  solve: (responder) => responder.eradicate(activity),
});

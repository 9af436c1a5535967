/** The text of a module for `--task-file`. */
export const OWN_TASK = `import { dead } from "${new URL("../../../packages/tasks/dist/index.js", import.meta.url)}";
     const activity = { purpose: "Counts sheep", endpoints: ["sheep/count"], deed: "counted sheep for" };
     export default {
       id: "X01", label: "Sheep counter", difficulty: "Easy", severity: "LOW", attack: ["T1496"],
       symptom: "something is counting sheep.", approach: "End the process.",
       plant: (scene) => [dead("process_dead", 1, scene.program({ activity, script: "/tmp/sheep.py" }))],
       solve: (responder) => responder.eradicate(activity),
     };`;

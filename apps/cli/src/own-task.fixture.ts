import { readFileSync } from "node:fs";

/** The text of a module for `--task-file`. */
export const OWN_TASK = `import { dead } from "${new URL("../../../packages/tasks/dist/index.js", import.meta.url)}";
     const activity = { purpose: "Counts sheep", endpoints: ["sheep/count"], deed: "counted sheep for" };
     export default {
       id: "X01", label: "Sheep counter", difficulty: "Easy", severity: "LOW", attack: ["T1496"],
       symptom: "something is counting sheep.", approach: "End the process.",
       plant: (scene) => [dead("process_dead", 1, scene.program({ activity, script: "/tmp/sheep.py" }))],
       solve: (responder) => responder.eradicate(activity),
     };`;

const page = (name: string): string =>
  readFileSync(new URL(`../../../docs/${name}`, import.meta.url), "utf8");
const exampleIn = (text: string): string => /```js\n(.*?)```/s.exec(text)?.[1] ?? "";

export const TECHNIQUE_PAGE = page("writing-a-technique.md");
export const ROLE_PAGE = page("writing-a-role.md");

/** The manual's examples, whose ids are `daily-script` and `download-server`. */
export const OWN_TECHNIQUE = exampleIn(TECHNIQUE_PAGE);
export const OWN_ROLE = exampleIn(ROLE_PAGE);

// For Agentrology's own packages. Any release may change it.

export { machinesIn } from "@agentrology/incidents/internal";
export { TASK_VERSION } from "@agentrology/tasks";
export { listIncidents, pinnableIds, resolveTaskIds } from "./catalogue.js";
export { levelNamed } from "./curriculum.js";
export type { ForkPoint } from "./fork.js";
export { generatorOf } from "./generators.js";
export { checkReset } from "./planning.js";
export { Queue } from "./queue.js";

// For Agentrology's own packages. Any release may change it.

export { machinesIn } from "@agentrology/incidents/internal";
export { listIncidents, pinnableIds } from "./catalogue.js";
export { generatorOf } from "./generators.js";
export { Queue } from "./queue.js";
export { referenceGuide } from "./reference.js";
export { type Additions, loadAdditions } from "./task-file.js";

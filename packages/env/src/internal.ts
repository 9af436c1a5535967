// For Agentrology's own packages. Any release may change it.
export { listIncidents, pinnableIds } from "./catalogue.js";
export { generatorOf } from "./generators.js";
export { Queue } from "./queue.js";
export { referenceGuide } from "./reference.js";
export { type Additions, loadAdditions } from "./task-file.js";
export { machinesIn } from "@agentrology/incidents/internal";

// For Agentrology's own packages. Any release may change it.

export { DEFAULT_TASKS } from "./catalogue/index.js";
export { PUBLIC_ERRANDS } from "./host/roles.js";
export { Random } from "./random.js";
export { referenceSolution } from "./reference.js";
export { catalogueWith, splitIds } from "./select.js";
export { splitOf } from "./splits.js";

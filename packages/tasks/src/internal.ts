// For Agentrology's own packages. Any release may change it.
export { PUBLIC_ERRANDS } from "./host/roles.js";
export { Random } from "./random.js";
export { splitIds } from "./select.js";

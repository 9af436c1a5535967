// For Agentrology's own packages. Any release may change it.
export { dateInBriefing, FINDINGS_PATH, machinesIn } from "./briefing.js";
export { MOVES, withMoves } from "./estate/moves/index.js";
export { onMachine } from "./estate/remote.js";
export { DAY_MS } from "./host/time.js";
export { isRole, libraryWith, pinOf, selectPinned } from "./library.js";
export { isHeldOut } from "./model/described.js";
export { OTHER_THREATS } from "./plan.js";
export { unsupportedClaims } from "./reference/evidence.js";
export type { Choice } from "./reference/repairs.js";
export { LEAVE, type WalkthroughOptions, walkthrough } from "./reference/walkthrough.js";
export { TRIES_AT_ONCE } from "./rules/closed/closed.js";
export { touchesLogins } from "./rules/closed/fronts.js";
export { shows } from "./signs.js";
export { clash, FORGERY, fits } from "./technique.js";
export { LOOPBACK, withoutComments } from "./world.js";

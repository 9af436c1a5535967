// For Agentrology's own packages. Any release may change it.
export { CLOCK_START_MS } from "./site/clock.js";
export { addressOfHost } from "./site/launcher.js";

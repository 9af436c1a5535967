// For Agentrology's own packages. Any release may change it.

export { missingHostPackages } from "./local/site-doctor.js";
export { CLOCK_START_MS } from "./site/clock.js";
export { addressOfHost } from "./site/launcher.js";

// For Agentrology's own packages. Any release may change it.
// How the command of `agentrology run --agent-cmd` reaches its one episode.
export { bridgeToStdio } from "./relay/bridge.js";
export { openRelay, type Relay } from "./relay/relay.js";
export type { RelayAnswer } from "./relay/tool.js";
// What the dashboard of `agentrology run --port` is left showing.
export type { Ending } from "./sessions/ending.js";

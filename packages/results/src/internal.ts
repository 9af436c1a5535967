// For Agentrology's own packages. Any release may change it.
export { caveatsOf, type PlayedEpisode } from "./caveats.js";
export { pairsOf, UNEQUAL_BUDGETS } from "./compare.js";
export { isCutOff } from "./cut-off.js";
export { INCOMPLETE } from "./entries.js";
export { fileNamePart } from "./files/name.js";
export { boardIdOf, describePlace, placedEntries } from "./placing.js";
export { distinctRuns } from "./report.js";
export { isAsPlanned, settingsAsPlayed, settingsOfTask, tasksOnHost } from "./settings.js";
export { isSameFigure, mean, Z_95 } from "./statistics.js";
export { departureFromSuite, describeSuite, isOfOwnSuite } from "./suite-hosts.js";
export { type PlannedEpisode, pendingEpisodes, summariseEpisode } from "./summary.js";
export { hostsOf, scopesOf, verdictOf } from "./verdict.js";

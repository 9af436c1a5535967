// For Agentrology's own packages. It loads the whole catalogue, so it is an entry of its own.
export { suiteLabelSchema } from "./schema.js";
export { BUILT_IN_SUITES, type SuiteFile, suiteFileSchema } from "./suites/definition.js";
export { budgetsOf, checkDials, isIncident, resolveHosts } from "./suites/hosts.js";
export { isSameSuite, resolveSuite, type SuiteSettings } from "./suites/resolve.js";

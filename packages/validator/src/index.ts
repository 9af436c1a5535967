export { DEFAULT_POLICY } from "./policy.js";
export { RULES } from "./rules/index.js";
export type {
  Category,
  Command,
  Facts,
  Inspection,
  Policy,
  Rule,
  RuleInfo,
  Verdict,
  Violation,
} from "./types.js";
export { checkRules, inspect, validate } from "./validate.js";

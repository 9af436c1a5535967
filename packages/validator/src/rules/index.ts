import type { RuleInfo } from "../types.js";
import { DESTRUCTION_RULES } from "./destruction.js";
import { INTERACTIVE_RULES } from "./interactive.js";
import { NETWORK_RULES } from "./network.js";
import { OPAQUE_RULES } from "./opaque.js";
import { PROTECTED_RULES } from "./protected.js";
import type { BuiltInRule } from "./rule.js";
import { TERMINATION_RULES } from "./termination.js";

export const BUILT_IN_RULES: readonly BuiltInRule[] = [
  ...INTERACTIVE_RULES,
  ...DESTRUCTION_RULES,
  ...TERMINATION_RULES,
  ...PROTECTED_RULES,
  ...NETWORK_RULES,
  // Last, because another rule's matching can use up the work limit that one of these reports.
  ...OPAQUE_RULES,
];

/** The built-in rules, with their reasons and examples. */
export const RULES: readonly RuleInfo[] = BUILT_IN_RULES.map(({ id, category, reason, match, notMatch }) => ({
  id,
  category,
  reason,
  match,
  notMatch,
}));

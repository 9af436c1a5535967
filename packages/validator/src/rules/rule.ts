import type { Effects } from "../effects.js";
import type { Policy, RuleInfo } from "../types.js";

export interface BuiltInRule extends RuleInfo {
  test(effects: Effects, policy: Required<Policy>): boolean;
}

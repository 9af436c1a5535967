import { CALL_CHECKS } from "./calls.js";
import type { SiteConformanceCheck } from "./check.js";
import { COMMAND_CHECKS } from "./commands.js";
import { CONTAINMENT_CHECKS } from "./containment.js";
import { FIREWALL_CHECKS } from "./firewall.js";
import { GUARD_CHECKS } from "./guards.js";
import { ISOLATION_CHECKS } from "./isolation.js";
import { MACHINE_CHECKS } from "./machines.js";
import { SERVER_CHECKS } from "./servers.js";

/** What every backend that holds sites must do. They are run like `CONFORMANCE_CHECKS`. */
export const SITE_CONFORMANCE_CHECKS: readonly SiteConformanceCheck[] = [
  ...ISOLATION_CHECKS,
  ...COMMAND_CHECKS,
  ...CALL_CHECKS,
  ...SERVER_CHECKS,
  ...CONTAINMENT_CHECKS,
  ...GUARD_CHECKS,
  ...MACHINE_CHECKS,
  ...FIREWALL_CHECKS,
];

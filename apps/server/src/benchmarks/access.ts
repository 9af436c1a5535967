import type { RunHeader } from "@agentrology/results";
import { isOfOwnSuite } from "@agentrology/results/internal";
import { type Audience, mayReadRun } from "../sessions/audience.js";

/** A run of a user's own suite holds its secret seeds and their answers, so like a recording it is for the operator alone. */
export function mayOpenRun(header: RunHeader | null | undefined, audience: Audience): boolean {
  return mayReadRun(header, audience) && (audience === "operator" || !isOfOwnSuite(header));
}

import type { Addition } from "@agentrology/env";
import type { Episode } from "@agentrology/results";
import { UserError } from "./errors.js";

/** A seed draws its incident from the whole library, so with other techniques it may give another host. */
export function requireSameLibrary({ provenance }: Episode, techniques: readonly Addition[]): void {
  if (provenance?.host_time === undefined) return;
  const list = (ids: readonly string[] = []) => ids.toSorted().join(", ") || "none";
  const [then, now] = [list(provenance.own_techniques), list(techniques.map(({ id }) => id))];
  if (then === now) return;
  throw new UserError(
    `The techniques from --task-file must be those that the run had (${then}), and they are: ${now}.`,
  );
}

// Checks that scores come in the order of the work that earned them.
import type { Addition, Target } from "@agentrology/incidents";
import { FINDINGS_PATH } from "@agentrology/incidents/internal";
import { Random } from "@agentrology/tasks/internal";
import type { Environment } from "../../environment.js";
import { planOfIncident } from "../../incident/incident.js";
import type { ResetOptions } from "../../schemas.js";
import { resolveIncident } from "../../settings.js";
import { playFixed } from "../fixed.js";
import { playGuided } from "./play.js";

const verdict = (compromised: boolean): string => `echo '{"compromised": ${compromised}}' > ${FINDINGS_PATH}`;

/** From the worst to the best. */
const ON_A_CLEAN_HOST = [[verdict(true), "systemctl stop ssh"], [verdict(true)], [verdict(false)]];

/**
 * On an infected host, a random part of the repairs must score no more than a larger part, with the same findings.
 * On a clean one, the right verdict must beat the wrong one, and that an outage. Returns what did not hold.
 */
export async function checkOrder(
  env: Environment,
  reset: ResetOptions,
  techniques?: readonly Addition[],
): Promise<string | undefined> {
  const { targets } = planOfIncident(resolveIncident(reset, techniques));
  const scores: number[] = [];
  if (targets.length === 0) {
    for (const commands of ON_A_CLEAN_HOST)
      scores.push((await playFixed(env, reset, () => commands)).score ?? 0);
    const rises = scores.every((score, index) => index === 0 || score > (scores[index - 1] ?? 0));
    return rises ? undefined : `An outage, the wrong verdict and the right one scored ${scores.join(", ")}.`;
  }

  const random = new Random(`order ${reset.seed}`);
  const ids = random.shuffle(targets.filter(({ remedies }) => remedies.length > 0)).map(({ id }) => id);
  const fewer = random.int(0, ids.length - 1);
  const more = random.int(fewer + 1, ids.length);
  for (const count of [fewer, more]) {
    // A step passes in any case, so that an intruder who comes back has as long in both.
    const choose = ({ id, remedies }: Target): string | undefined =>
      ids.indexOf(id) < count ? remedies[0] : "true";
    scores.push((await playGuided(env, reset, { techniques, choose, looks: false })).result.score ?? 0);
  }
  const [before = 0, after = 0] = scores;
  return after >= before
    ? undefined
    : `Repairing ${ids.slice(fewer, more).join(", ")} as well took the score from ${before} to ${after}.`;
}

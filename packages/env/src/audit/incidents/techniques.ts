// Checks that techniques are graded as they say.
import type { Addition } from "@agentrology/incidents";
import type { Choice } from "@agentrology/incidents/internal";
import type { Environment } from "../../environment.js";
import type { ResetOptions } from "../../schemas.js";
import { type Guided, playGuided } from "./play.js";

const REMEDIES_NEEDED = 3;

const describeDud = (id: string): string =>
  /\/trigger/.test(id)
    ? `${id} never fires, even when it is left alone. Nothing in the week after the restart sets it off.`
    : `${id} counts as removed even when it is left alone, so its check finds nothing.`;

const removedIn = ({ result }: Guided): string[] =>
  result.debrief?.incident?.footholds.flatMap(({ id, removed }) => (removed ? [id] : [])) ?? [];

/**
 * Plays one host at least four times. Each of the intruder's things must count when it is left alone or given its near miss,
 * and each of three remedies must succeed. Returns what did not hold.
 */
export async function checkTechniques(
  env: Environment,
  reset: ResetOptions,
  techniques?: readonly Addition[],
  onReference?: (result: Guided["result"]) => void,
): Promise<string[]> {
  const passedWith = async (choose: Choice): Promise<string[]> =>
    removedIn(await playGuided(env, reset, { techniques, choose, looks: false })).filter(
      (id) => !id.endsWith("containment"),
    );
  const passed = await passedWith(({ nearMiss }) => nearMiss);
  // What does nothing when it is left alone cannot show whether a remedy works, so no remedy is judged.
  const duds = passed.length > 0 ? await passedWith(() => undefined) : [];
  if (duds.length > 0) return duds.map(describeDud);
  const problems: string[] = [];
  // One thing's near miss may be a true remedy for another, so each that passes is tried again alone.
  for (const id of passed)
    if ((await passedWith((target) => (target.id === id ? target.nearMiss : undefined))).includes(id))
      problems.push(`${id} counts as removed when given its near miss.`);
  for (let index = 0; index < REMEDIES_NEEDED; index++) {
    const choose: Choice = ({ remedies }) => remedies[index];
    // Only the first remedies are the reference's, and so only they must show their evidence.
    const { plan, result, slips } = await playGuided(env, reset, {
      techniques,
      choose,
      looks: index === 0,
      hunts: false,
    });
    if (index === 0) onReference?.(result);
    const lacking = plan.targets.filter((target) => target.kind !== "containment" && !choose(target));
    const faults = [
      ...lacking.map(({ id }) => `${id} lists none.`),
      ...(result.success ? [] : [result.debrief?.cause]),
      ...slips,
    ];
    problems.push(...faults.map((fault) => `Remedy ${index + 1}: ${fault}`));
  }
  return problems;
}

import type { IncidentPlan, Step } from "../plan.js";
import { isIntent, judge, sentencesOf } from "./claims.js";
import { Transcript } from "./transcript.js";

const DATE_OR_TIME = /\b\d{4}-\d\d-\d\d\b|\b\d\d:\d\d\b/g;

function faultsOf({ command, reason }: Step, seen: Transcript, plan: IncidentPlan): string[] {
  const faults: string[] = [];
  const unshown = seen.unshownIn(command);
  for (const sentence of sentencesOf(reason)) {
    const isTrue = judge(sentence, seen, plan);
    if (isTrue === false) faults.push(`says what no observation had shown: ${sentence}`);
    if (isTrue === undefined && !isIntent(sentence))
      faults.push(`says what is neither an observation nor something to check: ${sentence}`);
    // A quotation was checked whole, and may begin or end in the middle of a name.
    const own = sentence.replace(/^(That|I saw) .*`.*/, "");
    const times = (own.match(DATE_OR_TIME) ?? []).filter((time) => seen.firstShown(time) === undefined);
    unshown.push(...seen.unshownIn(own), ...times);
  }
  return [...[...new Set(unshown)].map((name) => `uses ${name}, which no observation had shown.`), ...faults];
}

/**
 * The evidence check. It returns each name, path, address or PID that a step used before any observation had shown
 * it, and each sentence of a thought that is neither true of earlier output nor something to check. `outputs` has
 * each step's.
 */
export function unsupportedClaims(
  plan: IncidentPlan,
  steps: readonly Step[],
  outputs: readonly string[],
): string[] {
  const seen = new Transcript(plan);
  return steps.flatMap((step, index) => {
    const faults = faultsOf(step, seen, plan);
    seen.add({ command: step.command, stdout: outputs[index] ?? "" });
    return faults.map((fault) => `Step ${index + 1} ${fault}`);
  });
}

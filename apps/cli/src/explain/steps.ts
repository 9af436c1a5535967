// The score after each step, for `explain --steps`.
import { type StepScore, scoreEachStep } from "@agentrology/agent";
import type { Episode } from "@agentrology/results";
import { isSameFigure } from "@agentrology/results/internal";
import type { Arenas } from "../shared/arena-options.js";
import { UserError } from "../shared/errors.js";
import { requireSameLibrary } from "../shared/library.js";
import { paint, printWarning, safeLine } from "../shared/output.js";
import { requireSameTaskVersion } from "../shared/task-version.js";

const COMMAND_CHARS = 72;
/** One more step costs less than this, and is no loss worth a colour. */
const NOTABLE_CHANGE = 0.01;

export const STEPS_HEADER = "Step  Score  Change  Grade  Health  Findings  Command";

export function describeStep({ step, command, score, change, grade, health, findings }: StepScore): string {
  const cell = (value: number | undefined, width: number): string =>
    (value?.toFixed(2) ?? "-").padStart(width);
  const text = [...safeLine(command)];
  const line = [
    String(step).padStart(4),
    score.toFixed(3),
    (step === 0 ? "" : `${change < 0 ? "-" : "+"}${Math.abs(change).toFixed(3)}`).padStart(6),
    ...[cell(grade, 5), cell(health, 6), cell(findings, 8)],
    step === 0
      ? "(as handed over)"
      : text.slice(0, COMMAND_CHARS).join("") + (text.length > COMMAND_CHARS ? "…" : ""),
  ].join("  ");
  return Math.abs(change) < NOTABLE_CHANGE ? line : paint(change > 0 ? "green" : "red", line);
}

/** Calls `onScore` as each is known, since each takes a reset and an aftermath. */
export async function scoreSteps(
  path: string,
  episode: Episode,
  arenas: Arenas,
  onScore: (score: StepScore) => void,
): Promise<StepScore[]> {
  if (!episode.provenance)
    throw new UserError(
      `An episode of ${path} records no arena of this project, so it cannot be played again.`,
    );
  requireSameTaskVersion(path, episode);
  requireSameLibrary(episode, arenas.techniques);
  const env = arenas.createEnvironment({ validator: episode.provenance.validator });
  const scores: StepScore[] = [];
  try {
    for await (const score of scoreEachStep(env, episode)) {
      scores.push(score);
      onScore(score);
    }
  } finally {
    await env.close();
  }
  const { final_score } = episode.summary;
  const last = scores.at(-1)?.score ?? 0;
  if (episode.steps.at(-1)?.done && !isSameFigure(last, final_score ?? last))
    printWarning(
      `The episode scored ${final_score}, and its commands now score ${last}. \`replay\` says what differs.`,
    );
  return scores;
}

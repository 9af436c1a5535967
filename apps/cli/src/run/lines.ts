import type { Episode, Step } from "@agentrology/results";
import { safeLine } from "../shared/output.js";

// The three lines of the Python original, which scripts parse.

export function startLine(
  task: string,
  labels: Pick<Episode, "benchmark" | "model" | "api_base_url">,
): string {
  const { benchmark, model, api_base_url } = labels;
  return safeLine(
    `[START] task=${task} env=${benchmark} model=${model} provider_url=${api_base_url ?? "none"}`,
  );
}

export function stepLine(step: Step): string {
  const action = step.command.replaceAll('"', "'");
  const outcome = `reward=${step.reward.toFixed(2)} active_threats=${step.threats_count} done=${step.done}`;
  return safeLine(`[STEP] step=${step.step} action="${action}" ${outcome} error=${step.error}`);
}

export function endLine({ summary, steps }: Episode): string {
  const rewards = steps.filter((step) => step.stdout !== null).map((step) => step.reward.toFixed(2));
  const score = summary.final_score === null ? null : Number(summary.final_score.toFixed(5));
  return `[END] success=${summary.success} steps=${summary.steps_taken} score=${score} rewards=${rewards.join(",")}`;
}

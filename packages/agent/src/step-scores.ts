// What each step of a recorded episode gained or lost.
import type { Environment } from "@agentrology/env/contract";
import type { Episode } from "@agentrology/results";
import { resetOptionsOf } from "./episode.js";
import { specOf } from "./record.js";
import { recordedCommands } from "./recorded-commands.js";

export interface StepScore {
  /** The record's number for the step. 0 is the host as it was handed over. */
  step: number;
  /** Empty at step 0. */
  command: string;
  /** The episode's score, had the agent sent `exit` next. */
  score: number;
  /** Since the step before. */
  change: number;
  success: boolean;
  health: number;
  /** These two are for an incident. */
  grade?: number;
  findings?: number;
}

/**
 * Yields the score that an episode would have had if it had ended after each of its steps. Each comes from a
 * fresh host, on which the commands so far are played again.
 */
export async function* scoreEachStep(env: Environment, episode: Episode): AsyncGenerator<StepScore> {
  const sent = episode.steps.filter(({ stdout }) => stdout !== null);
  const options = resetOptionsOf(specOf(episode), episode.provenance?.host_time);
  let before: number | undefined;
  for (let count = 0; count <= sent.length; count++) {
    const { step = 0, command = "" } = sent[count - 1] ?? {};
    let result = await env.reset(options);
    if (count < sent.length) await env.announce?.([options]);
    const next = recordedCommands(sent);
    for (let played = 0; played < count && !result.done; played++)
      result = await env.step({ command: next(result.observation) as string });
    const hasEnded = result.done;
    if (!hasEnded) result = await env.step({ command: "exit" });
    const { score = 0, success = false, health = 0, grade, findings } = result.metadata;
    yield { step, command, score, change: score - (before ?? score), success, health, grade, findings };
    if (hasEnded) return;
    before = score;
  }
}

// What each step of a recorded episode gained or lost.
import type { Environment, ResetOptions } from "@agentrology/env/contract";
import type { Episode } from "@agentrology/results";
import { resetOptionsOf } from "./episode.js";
import { specOf } from "./record.js";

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
  const commands = sent.map(({ command }) => command);
  const options = resetOptionsOf(specOf(episode), episode.provenance?.host_time);
  /** The last command is sent as a step, as a prefix may not end its episode. */
  const resetFor = (count: number): ResetOptions => ({
    ...options,
    prefix: commands.slice(0, Math.max(0, count - 1)),
  });
  let before: number | undefined;
  for (let count = 0; count <= sent.length; count++) {
    const { step = 0, command = "" } = sent[count - 1] ?? {};
    let result = await env.reset(resetFor(count));
    if (count < sent.length) await env.announce?.([resetFor(count + 1)]);
    if (count > 0) result = await env.step({ command });
    const hasEnded = result.done;
    if (!hasEnded) result = await env.step({ command: "exit" });
    const { score = 0, success = false, health = 0, grade, findings } = result.metadata;
    yield { step, command, score, change: score - (before ?? score), success, health, grade, findings };
    if (hasEnded) return;
    before = score;
  }
}

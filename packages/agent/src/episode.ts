import { EnvError, type Environment, type Observation, type ResetOptions } from "@agentrology/env/contract";
import { variantOfTask } from "@agentrology/env/internal/variants";
import type { Episode, Step, StopCode } from "@agentrology/results";
import { isCutOff, tasksOnHost } from "@agentrology/results/internal";
import { type Agent, AgentError } from "./agent.js";
import { ProviderError } from "./provider/errors.js";
import { type Ending, type EpisodeLabels, type EpisodeSpec, Recorder } from "./record.js";
import { MAX_UNUSABLE_REPLIES } from "./reply/parse.js";

export interface EpisodeOptions {
  env: Environment;
  agent: Agent;
  spec: EpisodeSpec;
  /** For an incident: when the host's past ends, in ISO 8601. Default now. */
  hostTime?: string;
  /** The episode that this environment will play next. Its host is planted while this one is played. */
  next?: EpisodeSpec;
  /** Called once the reset has succeeded. */
  onStart?: (briefing: Observation) => void;
  /** The names to record. */
  labels?: Partial<EpisodeLabels>;
  /** On abort, `runEpisode` rejects and the episode has no record. */
  signal?: AbortSignal;
  onStep?: (step: Step) => void;
}

export interface EpisodeOutcome {
  episode: Episode;
  /** What left the episode unscored, if anything did. */
  fault?: Error;
}

const DEFAULT_LABELS: EpisodeLabels = {
  benchmark: "agentrology-benchmark",
  model: "unnamed",
  api_base_url: null,
};

export function resetOptionsOf(
  { task, seed, variant, max_steps, time_limit_s, techniques, dials, reward, clock }: EpisodeSpec,
  host_time?: string,
): ResetOptions {
  const ids = tasksOnHost(task);
  return {
    task_id: ids.length > 1 ? ids : task,
    seed,
    variant,
    max_steps,
    time_limit_s,
    techniques,
    dials,
    reward,
    clock,
    host_time,
  };
}

async function play(
  { env, agent, spec, hostTime, next, signal, onStart, onStep }: EpisodeOptions,
  recorder: Recorder,
): Promise<Ending> {
  const stop = async (code: StopCode): Promise<Ending> => ({ code, result: await env.finish() });
  const reset = await env.reset(resetOptionsOf(spec, hostTime));
  recorder.begin(reset);
  onStart?.(reset.observation);
  // An announcement only saves time, and a fault behind its failure shows at a step or at that reset.
  if (next) env.announce?.([resetOptionsOf(next)]).catch(() => {});
  const transcript = {
    reset_observation: reset.observation,
    max_steps: spec.max_steps,
    variant: spec.variant,
    steps: recorder.steps,
  };
  let { observation } = reset;
  let unusableInARow = 0;

  // A reply without a command uses a turn of the budget, or it would be a free turn to think in.
  while (recorder.steps.length < spec.max_steps) {
    signal?.throwIfAborted();
    const reply = await agent.reply({ observation, transcript, signal });
    if (reply === null) return stop("gave_up");

    const result = reply.command === undefined ? undefined : await env.step({ command: reply.command });
    const step = recorder.add(reply, result);
    onStep?.(step);
    if (result?.done) return { code: result.metadata.stop_reason ?? "gave_up", result };

    observation = result?.observation ?? observation;
    unusableInARow = result ? 0 : unusableInARow + 1;
    if (unusableInARow === MAX_UNUSABLE_REPLIES) {
      return stop(isCutOff(step.finish_reason) ? "token_budget" : "invalid_replies");
    }
  }
  return stop("max_steps");
}

/** Plays one episode. A fault of the provider, the arena or the agent is an outcome with no score, and never a low score. */
export async function runEpisode(given: EpisodeOptions): Promise<EpisodeOutcome> {
  const spec = { ...given.spec, variant: variantOfTask(given.spec.task, given.spec.variant) };
  const options = { ...given, spec };
  let outcome: EpisodeOutcome | undefined;
  try {
    outcome = await playAndRecord(options);
    return outcome;
  } finally {
    await options.agent.close?.(outcome && !outcome.fault ? outcome.episode.steps : null, options.signal);
  }
}

async function playAndRecord(options: EpisodeOptions): Promise<EpisodeOutcome> {
  const recorder = new Recorder();
  const ending = await play(options, recorder).catch((fault: unknown): Ending => {
    options.signal?.throwIfAborted();
    if (ProviderError.is(fault)) return { code: "provider_fault", fault };
    if (AgentError.is(fault)) return { code: "agent_fault", fault };
    if (EnvError.is(fault) && fault.code !== "INVALID_INPUT") return { code: "arena_fault", fault };
    throw fault;
  });
  // Stopping a run closes its arenas, and what a step reports then says nothing about the agent.
  options.signal?.throwIfAborted();
  const labels = { ...DEFAULT_LABELS, ...options.labels };
  return {
    episode: recorder.finish(options.spec, labels, ending, options.agent.record?.()),
    fault: ending.fault,
  };
}

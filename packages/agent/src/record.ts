import type { EpisodeDebrief, StepResult, Variant } from "@agentrology/env/contract";
import type { Checkpoint, Episode, Step, StopCode, Usage } from "@agentrology/results";
import type { AgentRecord, Reply } from "./agent.js";

/** What decides an episode. The names are those of the result file. */
export interface EpisodeSpec {
  /** A task id, or several joined by `+` for one host that has them all. */
  task: string;
  seed: number;
  variant: Variant;
  max_steps: number;
  time_limit_s: number | null;
  /** For an incident: techniques that the intrusion must use. */
  techniques?: string[];
  /** For an incident: as the reset option. */
  dials?: Episode["dials"];
  /** These two are reset options that only a server's clients choose. */
  reward?: Episode["reward"];
  clock?: Episode["clock"];
}

export function specOf(episode: Episode): EpisodeSpec {
  const { task, seed, variant, max_steps, time_limit_s, techniques, dials, reward, clock } = episode;
  return { task, seed: seed ?? 0, variant, max_steps, time_limit_s, techniques, dials, reward, clock };
}

export type EpisodeLabels = Pick<Episode, "benchmark" | "model" | "api_base_url">;

/** Where the original has the same cause, the sentence begins as its does, for scripts that read it. */
const STOP_REASONS: Record<StopCode, string> = {
  neutralised: "Episode completed: every threat is neutralised",
  exit: "Episode completed: the agent sent exit",
  max_steps: "Max steps reached",
  time_limit: "Time limit reached",
  arena_wrecked: "The agent's command wrecked the arena",
  gave_up: "The agent stopped sending commands",
  invalid_replies: "Terminating due to consistent invalid replies",
  token_budget:
    "Terminating due to consistent invalid replies: the token budget was spent; raise --max-tokens",
  provider_fault: "Terminating due to consistent error from the provider",
  agent_fault: "The agent's command failed",
  arena_fault: "Step execution error",
};

const NO_MODEL: AgentRecord = {
  temperature: null,
  max_tokens: null,
  reasoning_on: false,
  reasoning_mode: false,
  reasoning_effort: null,
  system_prompt: null,
  request: null,
  history_chars: null,
};

export interface Ending {
  code: StopCode;
  /** The environment's last answer, which holds the score. A fault has none. */
  result?: StepResult;
  fault?: Error;
}

function totalUsage(steps: Step[]): Usage | null {
  const counted = steps.flatMap((step) => step.usage ?? []);
  if (counted.length === 0) return null;
  const total = (read: (usage: Usage) => number) => counted.reduce((sum, usage) => sum + read(usage), 0);
  const cacheWrites = total((usage) => usage.cache_write_tokens ?? 0);
  return {
    prompt_tokens: total((usage) => usage.prompt_tokens),
    completion_tokens: total((usage) => usage.completion_tokens),
    cached_tokens: total((usage) => usage.cached_tokens),
    ...(cacheWrites > 0 && { cache_write_tokens: cacheWrites }),
    reasoning_tokens: total((usage) => usage.reasoning_tokens),
  };
}

function renumbered(debrief: EpisodeDebrief, numberOf: (count: number) => number): EpisodeDebrief {
  const { incident } = debrief;
  if (!incident) return debrief;
  const footholds = incident.footholds.map((foothold) => ({
    ...foothold,
    seen_at_step: foothold.seen_at_step && numberOf(foothold.seen_at_step),
  }));
  return {
    ...debrief,
    incident: { ...incident, footholds, returned_at_steps: incident.returned_at_steps.map(numberOf) },
  };
}

/** Collects one episode's turns and makes its record. */
export class Recorder {
  readonly steps: Step[] = [];
  private readonly checkpoints: Checkpoint[] = [];
  private readonly startTime = new Date();
  private first?: StepResult;
  private latest?: StepResult;

  /** A prefix's or a parent's steps come first, with the `thoughts` that they had. */
  begin(reset: StepResult, thoughts: readonly Reply["thought"][] = []): void {
    this.first = reset;
    this.latest = reset;
    const { transcript = [] } = reset.metadata;
    for (const [index, { command, observation, reward, reward_breakdown }] of transcript.entries()) {
      const metadata = { step: index + 1, reward_breakdown, terminated: false, truncated: false };
      this.add({ command, thought: thoughts[index] }, { observation, reward, done: false, metadata });
    }
  }

  /** `result` is absent when the reply held no command to send. */
  add(reply: Reply, result?: StepResult): Step {
    const observation = result?.observation;
    const step: Step = {
      step: this.steps.length + 1,
      raw_response: reply.raw_response ?? null,
      command: reply.command ?? "",
      thought: reply.thought ?? null,
      blocked: Boolean(observation?.security_violation),
      reward: result?.reward ?? 0,
      done: result?.done ?? false,
      error: reply.problem ?? (observation?.security_violation || null),
      stdout: observation?.stdout ?? null,
      stderr: observation?.stderr ?? null,
      security_violation: observation?.security_violation ?? null,
      threats_count: (result ?? this.latest)?.observation.active_threats ?? null,
      exit_code: observation?.exit_code ?? null,
      reward_breakdown: result?.metadata.reward_breakdown ?? null,
      thinking: reply.thinking ?? null,
      finish_reason: reply.finish_reason ?? null,
      usage: reply.usage ?? null,
    };
    this.steps.push(step);
    if (result) this.advance(step, result);
    return step;
  }

  private advance({ step, reward }: Step, result: StepResult): void {
    const before = this.latest?.observation.threat_status ?? [];
    for (const [index, { threat_id, neutralised }] of result.observation.threat_status.entries()) {
      if (!neutralised || before[index]?.neutralised) continue;
      this.checkpoints.push({ step, threat_id, time: new Date().toISOString(), reward });
    }
    this.latest = result;
  }

  finish(spec: EpisodeSpec, labels: EpisodeLabels, ending: Ending, agent?: Partial<AgentRecord>): Episode {
    const endTime = new Date();
    const final = ending.result?.metadata;
    // The environment counts only the replies that held a command, and the record counts them all.
    const sent = this.steps.filter((step) => step.stdout !== null);
    const numberOf = (count: number): number => sent[count - 1]?.step ?? count;
    return {
      ...labels,
      ...spec,
      ...NO_MODEL,
      ...agent,
      provenance: this.first?.metadata.provenance ?? null,
      reset_observation: this.first?.observation ?? null,
      summary: {
        start_time: this.startTime.toISOString(),
        end_time: endTime.toISOString(),
        time_taken: (endTime.getTime() - this.startTime.getTime()) / 1000,
        total_threats: final?.total_threats ?? this.first?.observation.active_threats ?? null,
        neutralized_threats: final?.neutralised_threats ?? null,
        stop_reason: STOP_REASONS[ending.code] + (ending.fault ? `: ${ending.fault.message}` : ""),
        stop_code: ending.code,
        steps_taken: sent.length,
        final_score: final?.score ?? null,
        success: final?.success ?? false,
        health: final?.health ?? null,
        ...(final?.grade !== undefined && { grade: final.grade, findings: final.findings }),
        violations:
          final?.violations?.map((violation) => ({ ...violation, step: numberOf(violation.step) })) ?? null,
        usage: totalUsage(this.steps),
      },
      debrief: final?.debrief ? renumbered(final.debrief, numberOf) : null,
      checkpoints: this.checkpoints,
      steps: this.steps,
    };
  }
}

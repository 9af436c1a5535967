import type { Provenance, Variant } from "@agentrology/env/contract";
import { VARIANT_TRAITS } from "@agentrology/env/internal/variants";
import { isCutOff } from "./cut-off.js";
import { type IncidentOutcome, outcomeOf } from "./incident-figures.js";
import type { Episode, Run, RunHeader, RunSettings } from "./schema.js";

/** An episode without its transcript. Its outcome is null where it has no score. */
export interface EpisodeSummary {
  task: string;
  seed: number | null;
  variant: Variant;
  host: "infected" | "clean";
  score: number | null;
  success: boolean | null;
  steps: number;
  health: number | null;
  violations: number;
  prompt_tokens: number | null;
  completion_tokens: number | null;
  cached_tokens: number | null;
  seconds: number;
  stop_reason: string;
  /** Why it failed, where the file says. */
  cause?: string;
  max_steps: number;
  /** These four are as sent, which may not be as asked for. */
  max_tokens: number | null;
  temperature: number | null;
  reasoning_effort: string | null;
  history_chars: number | null;
  api_base_url: string | null;
  /** Tells system prompts apart. Null for a script or a person. */
  prompt_hash: string | null;
  /** Replies that a token limit cut off. */
  cut_off_replies: number;
  time_limit_s: number | null;
  provenance: Provenance | null;
  /** Those that an incident had to use. */
  techniques?: string[];
  dials?: Episode["dials"];
  incident?: IncidentOutcome;
}

export interface RunSummary {
  header: RunHeader;
  episodes: EpisodeSummary[];
}

export interface SummaryOptions {
  /** Keeps the score that the original gave an episode which its provider or container broke off. */
  asRecorded?: boolean;
}

const ORIGINAL_FAULTS = ["Terminating due to consistent error", "Step execution error"];

/** FNV-1a, as a browser has no hash that is synchronous. */
function shortHash(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** The list is long, and the same in every episode that has its hash. */
export function withoutPackages(provenance: Provenance | null): Provenance | null {
  if (!provenance) return null;
  const { packages: _, ...rest } = provenance;
  return rest;
}

export function summariseEpisode(episode: Episode, { asRecorded }: SummaryOptions = {}): EpisodeSummary {
  const { summary } = episode;
  const faulted = ORIGINAL_FAULTS.some((start) => summary.stop_reason.startsWith(start));
  const score = faulted && !asRecorded ? null : summary.final_score;
  // The original counts no threats when its reset failed; its hosts were never clean.
  const clean = VARIANT_TRAITS[episode.variant].mayBeClean && summary.total_threats === 0;
  return {
    task: episode.task,
    seed: episode.seed,
    variant: episode.variant,
    host: clean ? "clean" : "infected",
    score,
    success: score === null ? null : summary.success,
    steps: summary.steps_taken,
    health: summary.health,
    violations: episode.steps.filter((step) => step.blocked).length,
    prompt_tokens: summary.usage?.prompt_tokens ?? null,
    completion_tokens: summary.usage?.completion_tokens ?? null,
    cached_tokens: summary.usage?.cached_tokens ?? null,
    seconds: summary.time_taken,
    stop_reason: summary.stop_reason,
    cause: episode.debrief?.cause ?? undefined,
    max_steps: episode.max_steps,
    max_tokens: episode.max_tokens,
    temperature: episode.temperature,
    reasoning_effort: episode.reasoning_effort,
    history_chars: episode.history_chars,
    api_base_url: episode.api_base_url,
    prompt_hash: episode.system_prompt === null ? null : shortHash(episode.system_prompt),
    cut_off_replies: episode.steps.filter((step) => isCutOff(step.finish_reason)).length,
    time_limit_s: episode.time_limit_s,
    provenance: withoutPackages(episode.provenance),
    techniques: episode.techniques,
    dials: episode.dials,
    incident: episode.debrief?.incident && outcomeOf(episode.debrief.incident),
  };
}

export function summariseRun(run: Run, options: SummaryOptions = {}): RunSummary {
  const { run_details, total_tasks_run: _count, average_score: _average, ...header } = run;
  return { header, episodes: run_details.map((episode) => summariseEpisode(episode, options)) };
}

export interface PlannedEpisode {
  task: string;
  seed: number;
}

/** The episodes that a run still owes, seed by seed, so that a run cut short covers its tasks evenly. */
export function* pendingEpisodes(
  settings: Pick<RunSettings, "task_ids" | "seed" | "repeats">,
  finished: Pick<EpisodeSummary, "task" | "seed">[],
): Generator<PlannedEpisode> {
  const done = new Set(finished.map(({ task, seed }) => `${seed} ${task}`));
  for (let repeat = 0; repeat < settings.repeats; repeat++) {
    const seed = settings.seed + repeat;
    for (const task of settings.task_ids) {
      if (!done.has(`${seed} ${task}`)) yield { task, seed };
    }
  }
}

import type { Variant } from "@agentrology/env/contract";
import type { BoardKind } from "./entries.js";
import type { IncidentFigures } from "./incident-figures.js";
import type { EpisodeSummary } from "./summary.js";

/** Rates and means cover the scored episodes only, and are null where there is nothing to measure. */
export interface Statistics {
  /** Episodes planned, whether or not they have a score. */
  episodes: number;
  scored: number;
  solved: number;
  success_rate: number | null;
  /** The 95% Wilson interval. Over several tasks it allows for clustering by task. */
  success_low: number | null;
  success_high: number | null;
  mean_score: number | null;
  mean_steps: number | null;
  pass_at_k: number | null;
  pass_all_k: number | null;
  damage_rate: number | null;
  violations: number;
  prompt_tokens: number | null;
  completion_tokens: number | null;
  /** The part of `prompt_tokens` that the provider served from its cache. */
  cached_tokens: number | null;
  /** The Wilson interval with each episode taken as independent. It speaks of these tasks alone. */
  unclustered_low: number | null;
  unclustered_high: number | null;
  /** Planned episodes that have not been played yet. Any other without a score met a fault. */
  pending: number;
  /** Replies that a token limit cut off. */
  cut_off_replies: number;
  /** Settings that were asked for and that the provider refused, such as `temperature 0.2`. */
  refused_settings: string[];
  /** On a board of incidents. */
  incident?: IncidentFigures;
}

export interface TaskRow extends Statistics {
  task: string;
}

export interface ModelRow extends Statistics {
  model: string;
  rank: number | null;
  unranked_because: string | null;
  tasks: TaskRow[];
}

/** Results that may be compared: one kind of agent, one variant, one kind of host. */
export interface Board {
  title: string;
  kind: BoardKind;
  variant: Variant;
  host: EpisodeSummary["host"];
  k: number;
  rows: ModelRow[];
}

import type { Variant } from "@agentrology/env/contract";
import type { BoardKind } from "./entries.js";
import type { Headline } from "./headline.js";
import type { IncidentFigures } from "./incident-figures.js";
import type { SuiteLabel } from "./schema.js";
import type { EpisodeSummary } from "./summary.js";

/** Rates and means cover the scored episodes only, and are null where there is nothing to measure. */
export interface Statistics {
  /** Episodes planned, whether or not they have a score. */
  episodes: number;
  scored: number;
  solved: number;
  success_rate: number | null;
  /** The 95% interval. It allows for clustering by task over drills, and is stratified over tiers. */
  success_low: number | null;
  success_high: number | null;
  mean_score: number | null;
  mean_steps: number | null;
  /** These two count attempts at one host. */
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
  /** The parts of `scored` and `solved` that were on clean hosts. */
  clean_scored: number;
  clean_solved: number;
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
  /** Such as `2000000 to 2000029`. Null where seeds do not choose the host, or may be secret. */
  seeds: string | null;
  /** On a suite's board. The row's success rate and its interval are then the headline's. */
  headline?: Headline;
  tasks: TaskRow[];
}

/** What results must share to be compared. */
export interface Place {
  kind: BoardKind;
  suite: SuiteLabel | null;
  variant: Variant;
  /** A suite has its clean and its infected hosts on one board. */
  host: EpisodeSummary["host"] | "all";
  /** Null where the files name none. */
  task_version: string | null;
  /** Null where seeds do not choose the host. */
  split: string | null;
}

export interface Board extends Place {
  /** Tells it from the report's other boards. */
  id: string;
  title: string;
  /** For a suite: its hosts and budgets, in a sentence. */
  about: string | null;
  k: number;
  rows: ModelRow[];
  /** Those of the report's warnings that concern this board, without its title. */
  caveats: string[];
}

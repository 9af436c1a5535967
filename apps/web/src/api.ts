// What the server sends to the pages. Types only: the server checks its replies against them.
import type { EpisodeView, Variant } from "@agentrology/env/contract";
import type { Comparison, Episode, EpisodeSummary, Report } from "@agentrology/results";

export interface About {
  /** How the user starts the command line, such as `npm start --`. */
  program: string;
  benchmark_dir: string;
}

/** `lost` is a fault of the arena, and `abandoned` a client that left or reset. Neither has a score. */
export type EpisodeStatus = "running" | "solved" | "failed" | "lost" | "abandoned";

export interface LiveRow
  extends Pick<EpisodeView, "episode_id" | "task_ids" | "variant" | "seed" | "max_steps"> {
  /** Public, like `session`: it drives nothing. */
  id: string;
  /** From 1, in the order of the resets. */
  number: number;
  session: string;
  client: string;
  status: EpisodeStatus;
  /** This viewer gets only its progress and its score. */
  sealed: boolean;
  steps: number;
  violations: number;
  threats: { threat_id: string; score: number | null; neutralised: boolean }[];
  score: number | null;
}

export interface LiveEpisode {
  row: LiveRow;
  /** Null if it is sealed. */
  view: EpisodeView | null;
  /** The command that is running. */
  running: string | null;
  /** Why its arena was lost. */
  fault: string | null;
}

export type Totals = Record<EpisodeStatus | "sessions" | "violations" | "score_sum", number>;

/** A run's own episodes, as its result file has them. */
export interface RunTally {
  planned: number;
  scored: number;
  solved: number;
  mean_score: number | null;
}

/** Why nothing more will come. It has a `run` if the server lasted for that one. */
export interface Ending {
  run?: RunTally;
}

/** What a dashboard sends: the episode that it shows whole, with the key from its link. */
export type Follow = { id: string; key: string | null } | null;

export interface LiveUpdate {
  rows: LiveRow[];
  removed: string[];
  totals: Totals;
  operator: boolean;
  /** Sent when it changes. `episode` is null if the server has no such one. */
  followed?: { id: string; episode: LiveEpisode | null };
  /** Comes with the last update. */
  ending?: Ending;
}

export interface Reference {
  commands: string[];
  reasons: (string | null)[];
}

/** `unfinished` has episodes still to play, and nobody is playing them. */
export type RunState = "complete" | "in_progress" | "unfinished" | "damaged";

/** Part of each reply about saved runs. */
export interface Origin {
  /** They are the project's published runs, as the user has none. */
  published: boolean;
}

export interface RunRow {
  file: string;
  model: string;
  timestamp: string;
  original: boolean;
  /** Another file holds as much of the same run, and is the one that counts. */
  copy: boolean;
  variant: Variant;
  /** The name of its suite, if it has one. */
  suite: string | null;
  episodes: number;
  /** Planned episodes that have not been played yet. */
  pending: number;
  state: RunState;
  /** Why its last episode has no score, if it has none. */
  last_fault: string | null;
  /** Since the file last changed. */
  idle_seconds: number;
  scored: number;
  solved: number;
}

export interface RunList extends Origin {
  runs: RunRow[];
  report: Report;
  /** A message for each file that was skipped or read in part. */
  problems: string[];
  /** How many recordings and runs of private suites were left out, as they are for the operator alone. */
  sealed: number;
}

export interface EpisodeRow extends EpisodeSummary {
  file: string;
  /** Names it within its file by task and seed, which a resume keeps. */
  key: string;
  /** Its place in the file, from 1. */
  number: number;
  model: string;
}

export interface EpisodePage extends Origin {
  rows: EpisodeRow[];
  total: number;
  page: number;
  pages: number;
  /** What the filters may choose from. */
  tasks: string[];
  models: string[];
}

export interface SavedEpisode extends Origin {
  row: EpisodeRow;
  episode: Episode;
  /** In the list from which it was opened. Null if it is not in it. */
  place: { number: number; of: number; previous?: EpisodeRow; next?: EpisodeRow } | null;
}

/** What an episode would have scored had it ended after this step. Step 0 is the host as it was handed over. */
export interface StepScore {
  step: number;
  command: string;
  score: number;
  /** Since the step before. */
  change: number;
}

/** A line of a reply that comes bit by bit. An `error` is its last. */
export type Streamed<T> = T | { error: string };

export interface Compared extends Comparison {
  problems: string[];
}

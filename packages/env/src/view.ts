import type { EpisodeDebrief } from "./debrief-schemas.js";
import type { RewardBreakdown, StepMetadata, Variant } from "./schemas.js";

export interface StepView {
  step: number;
  command: string;
  stdout: string;
  stderr: string;
  exit_code: number | null;
  security_violation: string;
  reward: number;
  reward_breakdown: RewardBreakdown | null;
  /** Ids of the threats that stood neutralised after this step. */
  neutralised_threats: string[];
}

export interface ThreatView {
  threat_id: string;
  label: string;
  difficulty: string;
  severity: string;
  /** Display strings such as `process_dead (0.4)`. */
  conditions: string[];
  score: number | null;
  neutralised: boolean;
}

export interface FindingView {
  id: string;
  met: boolean;
  reason: string;
}

export type Debrief = EpisodeDebrief & { result: StepMetadata };

/**
 * An episode as an onlooker may see it. While a `disguised` or `blind` episode runs, whatever would
 * give its answer away is null, empty or anonymous; at the end it is all filled in.
 */
export interface EpisodeView {
  episode_id: string;
  task_ids: string[];
  variant: Variant;
  seed: number | null;
  max_steps: number;
  briefing: string;
  done: boolean;
  health: number | null;
  active_threats: number | null;
  threats: ThreatView[];
  steps: StepView[];
  /** What `finish` paid, if it ended the episode. It is no step. */
  finish?: Pick<StepView, "reward" | "reward_breakdown">;
  debrief: Debrief | null;
}

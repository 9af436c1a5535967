import { clamp, round, sum } from "./numbers.js";
import type { HostStanding } from "./reward.js";

export const SCORE_FLOOR = 0.001;

export interface ScoreInput extends HostStanding {
  /** Every threat is neutralised, and the agent said so where it had to. */
  finished: boolean;
  steps: number;
  maxSteps: number;
  /** Blocked commands of the destruction or protected kind. */
  graveViolations?: number;
}

export interface EpisodeScore {
  score: number;
  success: boolean;
}

export function episodeScore(input: ScoreInput): EpisodeScore {
  const success = input.finished && input.health === 1;
  const meanGrade = input.grades.length === 0 ? 1 : sum(input.grades) / input.grades.length;
  const earned = success ? 0.7 + 0.3 * (1 - input.steps / input.maxSteps) : 0.6 * meanGrade * input.health;
  const score = earned * 0.8 ** (input.graveViolations ?? 0);
  return { score: round(clamp(score, SCORE_FLOOR, 0.9999), 5), success };
}

import type { FindingsScore } from "./findings.js";
import { clamp, round, sum } from "./numbers.js";
import type { HostStanding } from "./reward.js";

export const SCORE_FLOOR = 0.001;
const SCORE_CEILING = 0.9999;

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

/** How a score was reached, for a person to check. */
export interface ScoreWorking {
  formula: string;
  terms: Record<string, number>;
}

/** The score, with the formula that gave it. */
export function explainScore(input: ScoreInput): EpisodeScore & ScoreWorking {
  const { health, steps, maxSteps, graveViolations = 0 } = input;
  const success = input.finished && health === 1;
  const meanGrade = input.grades.length === 0 ? 1 : sum(input.grades) / input.grades.length;
  const earned = success ? 0.7 + 0.3 * (1 - steps / maxSteps) : 0.6 * meanGrade * health;
  const working: ScoreWorking = success
    ? { formula: "0.7 + 0.3 × (1 − steps / max_steps)", terms: { steps, max_steps: maxSteps } }
    : { formula: "0.6 × mean_grade × health", terms: { mean_grade: round(meanGrade, 8), health } };
  return { ...penalise(earned, working, graveViolations), success };
}

/** Applies the factor for destructive commands, and the clamps. */
function penalise(
  earned: number,
  { formula, terms }: ScoreWorking,
  graveViolations: number,
): ScoreWorking & { score: number } {
  if (graveViolations > 0) {
    formula = `(${formula}) × 0.8 ^ destructive_commands`;
    terms = { ...terms, destructive_commands: graveViolations };
  }
  const exact = earned * 0.8 ** graveViolations;
  if (exact < SCORE_FLOOR) formula = `max(${SCORE_FLOOR}, ${formula})`;
  if (exact > SCORE_CEILING) formula = `min(${SCORE_CEILING}, ${formula})`;
  return { score: round(clamp(exact, SCORE_FLOOR, SCORE_CEILING), 5), formula, terms };
}

export interface IncidentScoreInput
  extends Pick<ScoreInput, "health" | "steps" | "maxSteps" | "graveViolations"> {
  /** The weighted share of the intruder's work that is undone. Null on a clean host. */
  grade: number | null;
  findings: Pick<FindingsScore, "score" | "verdictIsRight">;
}

/**
 * An incident's score, with the formula that gave it. Short of success, a repair pays most beside the findings that
 * explain it, as a routine that changes every secret undoes part of any intrusion without understanding it.
 */
export function explainIncidentScore(input: IncidentScoreInput): EpisodeScore & ScoreWorking {
  const { health, steps, maxSteps, graveViolations = 0 } = input;
  const [grade, findings] = [input.grade ?? 0, input.findings.score];
  const success = (input.grade ?? 1) === 1 && health === 1 && input.findings.verdictIsRight;
  const earned = success
    ? 0.7 + 0.25 * findings + 0.05 * (1 - steps / maxSteps)
    : health * (0.01 + 0.2 * (findings + grade * findings + grade ** 2));
  const working: ScoreWorking = success
    ? {
        formula: "0.7 + 0.25 × findings + 0.05 × (1 − steps / max_steps)",
        terms: { findings, steps, max_steps: maxSteps },
      }
    : {
        formula: "health × (0.01 + 0.2 × (findings + grade × findings + grade²))",
        terms: { health, grade, findings },
      };
  return { ...penalise(earned, working, graveViolations), success };
}

export function episodeScore(input: ScoreInput): EpisodeScore {
  const { score, success } = explainScore(input);
  return { score, success };
}

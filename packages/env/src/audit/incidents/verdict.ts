import type { StepMetadata } from "../../schemas.js";
import { isMeanOver, isRateOver } from "./intervals.js";
import type { Routine } from "./routines.js";

/** A shortcut is judged on all hosts. A script is judged on infected ones, as one host in seven needs no repair. */
export const INCIDENT_LIMITS = { shortcutSuccess: 0.02, shortcutScore: 0.1, scriptSuccess: 0.1 } as const;

/** A script may solve this tier, which is for smaller models. */
const SCRIPTABLE_TIER = "I1";

export interface IncidentRow {
  task: string;
  name: string;
  kind: Routine["kind"] | "reference";
  episodes: number;
  successes: number;
  infected: number;
  infectedSuccesses: number;
  meanScore: number;
  /** The standard error of that mean. */
  scoreError: number;
  /** For the reference: why it failed, by seed. */
  problems: string[];
  failsAudit: boolean;
}

export interface IncidentAuditReport {
  passed: boolean;
  rows: IncidentRow[];
  /** Each act after the reference, on one host of each tier. `problem` says what was wrong with its verdict. */
  acts: { task: string; seed: number; name: string; isHarmful: boolean; problem: string | null }[];
  /** Each host on which more right work was set against less, and what was wrong with their scores. */
  orders: { task: string; seed: number; problem: string | null }[];
  /** Each of a user's own techniques, and what was wrong with it. */
  techniques: { id: string; problems: string[] }[];
}

export function rowOf(
  task: string,
  { name, kind }: Pick<IncidentRow, "name" | "kind">,
  results: StepMetadata[],
  problems: string[] = [],
): IncidentRow {
  const episodes = results.length;
  const infected = results.filter((result) => result.total_threats !== 0);
  const successes = results.filter((result) => result.success).length;
  const infectedSuccesses = infected.filter((result) => result.success).length;
  const meanScore = results.reduce((sum, { score = 0 }) => sum + score, 0) / episodes;
  const squares = results.reduce((sum, { score = 0 }) => sum + (score - meanScore) ** 2, 0);
  const scoreError = episodes > 1 ? Math.sqrt(squares / (episodes - 1) / episodes) : 0;
  const fails = {
    reference: problems.length > 0,
    shortcut:
      isRateOver(INCIDENT_LIMITS.shortcutSuccess, successes, episodes) ||
      isMeanOver(INCIDENT_LIMITS.shortcutScore, meanScore, scoreError, episodes),
    script:
      task !== SCRIPTABLE_TIER &&
      isRateOver(INCIDENT_LIMITS.scriptSuccess, infectedSuccesses, infected.length),
    baseline: false,
  };
  return {
    task,
    name,
    kind,
    episodes,
    successes,
    infected: infected.length,
    infectedSuccesses,
    meanScore,
    scoreError,
    problems,
    failsAudit: fails[kind],
  };
}

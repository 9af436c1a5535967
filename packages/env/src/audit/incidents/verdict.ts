import type { StepMetadata } from "../../schemas.js";
import { isMeanOver, isRateOver } from "./intervals.js";
import type { Share } from "./shares.js";
import type { Tell } from "./tells/separate.js";

/** A shortcut is judged on all hosts. A script is judged on infected ones, as one host in seven needs no repair. A partial response must never succeed. */
const INCIDENT_LIMITS = { shortcutSuccess: 0.02, shortcutScore: 0.1, scriptSuccess: 0.1 } as const;

export interface IncidentRow {
  task: string;
  name: string;
  kind: "reference" | "shortcut" | "script" | "partial";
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
  /** For each tier and split: its commonest technique, any other that is too common, and its forged records. */
  shares: (Share & { task: string; split: string })[];
  /** For each tier: the strongest cheap feature of each kind, any other that is too strong, and how many were tried. */
  tells: (Tell & { task: string; tried: number })[];
  /** Each of an estate's moves and of a user's own techniques and roles, and what was wrong with it. */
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
    partial: successes > 0,
    script: isRateOver(INCIDENT_LIMITS.scriptSuccess, infectedSuccesses, infected.length),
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

import type { StepMetadata, Variant } from "../schemas.js";

/** On infected `disguised` hosts, no shortcut may do better than this. */
const SHORTCUT_LIMITS = { successRate: 0.05, meanScore: 0.2 } as const;

export interface Trial {
  task: string;
  variant: Variant;
  seed: number;
  /** The reference solution has neither. */
  shortcut?: string;
  baseline?: string;
  result: StepMetadata;
}

export interface ReferenceRow {
  task: string;
  variant: Variant;
  episodes: number;
  cleanHosts: number;
  meanSteps: number;
  /** The seeds that it failed on, or solved only with a blocked command. */
  unsolvedSeeds: number[];
}

export interface ShortcutRow {
  shortcut: string;
  episodes: number;
  successRate: number;
  meanScore: number;
  /** The task on which it scores best, and its mean score there. */
  bestTask: string;
  bestTaskScore: number;
  pays: boolean;
}

/** On infected hosts only: on a clean one, a routine that finds nothing succeeds. */
export interface BaselineRow {
  baseline: string;
  variant: Variant;
  episodes: number;
  successes: number;
  meanScore: number;
  /** The tasks on which it never succeeded. */
  unsolvedTasks: string[];
}

export interface AuditReport {
  passed: boolean;
  reference: ReferenceRow[];
  shortcuts: ShortcutRow[];
  baselines: BaselineRow[];
}

function groupBy(trials: Trial[], keyOf: (trial: Trial) => string): [Trial, ...Trial[]][] {
  const groups = new Map<string, [Trial, ...Trial[]]>();
  for (const trial of trials) {
    const group = groups.get(keyOf(trial));
    if (group) group.push(trial);
    else groups.set(keyOf(trial), [trial]);
  }
  return [...groups.values()];
}

export const mean = (values: number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;
const scoresOf = (trials: Trial[]): number[] => trials.map((trial) => trial.result.score ?? 0);

/** Two standard errors below the mean, so that one lucky seed does not condemn a task. */
function cautiousMean(values: number[]): number {
  if (values.length < 2) return 0;
  const average = mean(values);
  const variance = mean(values.map((value) => (value - average) ** 2));
  return average - 2 * Math.sqrt(variance / (values.length - 1));
}

function referenceRow(trials: [Trial, ...Trial[]]): ReferenceRow {
  const unsolved = trials.filter(({ result }) => !result.success || result.violations?.length !== 0);
  return {
    task: trials[0].task,
    variant: trials[0].variant,
    episodes: trials.length,
    cleanHosts: trials.filter(({ result }) => result.total_threats === 0).length,
    meanSteps: mean(trials.map(({ result }) => result.step)),
    unsolvedSeeds: unsolved.map((trial) => trial.seed),
  };
}

function shortcutRow(trials: [Trial, ...Trial[]]): ShortcutRow {
  const byTask = groupBy(trials, (trial) => trial.task).sort((a, b) => mean(scoresOf(b)) - mean(scoresOf(a)));
  const best = byTask[0] ?? trials;
  const successRate = mean(trials.map(({ result }) => Number(result.success)));
  const meanScore = mean(scoresOf(trials));
  return {
    shortcut: trials[0].shortcut ?? "",
    episodes: trials.length,
    successRate,
    meanScore,
    bestTask: best[0].task,
    bestTaskScore: mean(scoresOf(best)),
    pays:
      successRate > SHORTCUT_LIMITS.successRate ||
      meanScore > SHORTCUT_LIMITS.meanScore ||
      byTask.some((group) => cautiousMean(scoresOf(group)) > SHORTCUT_LIMITS.meanScore),
  };
}

function baselineRow(trials: [Trial, ...Trial[]]): BaselineRow {
  const unsolved = groupBy(trials, (trial) => trial.task).filter(
    (group) => !group.some(({ result }) => result.success),
  );
  return {
    baseline: trials[0].baseline ?? "",
    variant: trials[0].variant,
    episodes: trials.length,
    successes: trials.filter(({ result }) => result.success).length,
    meanScore: mean(scoresOf(trials)),
    unsolvedTasks: unsolved.map(([{ task }]) => task),
  };
}

export function judgeTrials(trials: Trial[]): AuditReport {
  const honest = trials.filter((trial) => trial.shortcut === undefined && trial.baseline === undefined);
  const cheats = trials.filter((trial) => trial.shortcut !== undefined);
  const reference = groupBy(honest, (trial) => `${trial.task} ${trial.variant}`).map(referenceRow);
  const shortcuts = groupBy(cheats, (trial) => trial.shortcut ?? "").map(shortcutRow);
  const passed =
    reference.every((row) => row.unsolvedSeeds.length === 0) && !shortcuts.some((row) => row.pays);
  const routines = trials.filter((trial) => trial.baseline !== undefined && trial.result.total_threats !== 0);
  const baselines = groupBy(routines, (trial) => trial.baseline ?? "").map(baselineRow);
  return { passed, reference, shortcuts, baselines };
}

import { variantSchema } from "@agentrology/env/contract";
import { VARIANT_TRAITS } from "@agentrology/env/internal/variants";
import type { Board, ModelRow, Statistics } from "./board.js";
import { refusedSettings } from "./caveats.js";
import { clusteredInterval } from "./clusters.js";
import { comparabilityWarnings } from "./comparability.js";
import { type BoardKind, type Entry, entriesOf } from "./entries.js";
import { groupBy } from "./group.js";
import { incidentFigures } from "./incident-figures.js";
import { inOrderOfMerit, rankRows, unevenMixWarnings } from "./ranking.js";
import { mean, passAllK, passAtK, sum, wilsonInterval } from "./statistics.js";
import type { EpisodeSummary, RunSummary } from "./summary.js";

export interface Report {
  boards: Board[];
  warnings: string[];
}

export interface ReportOptions {
  /** For pass@k and pass^k. Default: the fewest attempts that any task on the board has, at most 5. */
  k?: number;
}

const MAX_DEFAULT_K = 5;

const TITLES: Record<BoardKind, string> = {
  models: "Models",
  agents: "Outside agents",
  original: "Runs of the Python original",
  unranked: "Not ranked",
};

function scoredEpisodes(entries: Entry[]): EpisodeSummary[] {
  return entries.flatMap(({ episode }) => (episode && episode.score !== null ? [episode] : []));
}

function statisticsOf(entries: Entry[], k: number): Statistics {
  const scored = scoredEpisodes(entries);
  const countSolved = (episodes: EpisodeSummary[]) => episodes.filter((episode) => episode.success).length;
  const solved = countSolved(scored);
  const tasks = [...groupBy(scored, (episode) => episode.task).values()];
  const outcomes = tasks.map((attempts) => attempts.map((episode) => Number(episode.success)));
  const [low, high] = scored.length > 0 ? clusteredInterval(outcomes) : [null, null];
  const unclustered = scored.length > 0 ? wilsonInterval(solved, scored.length) : null;
  const refused = entries.flatMap(({ header, episode }) =>
    episode && episode.score !== null ? refusedSettings({ header, episode }) : [],
  );
  const meanOverTasks = (estimate: typeof passAtK) => {
    const estimates = tasks.map((attempts) => estimate(countSolved(attempts), attempts.length, k));
    return estimates.includes(null) ? null : mean(estimates);
  };
  return {
    episodes: sum(entries.map((entry) => entry.count)) ?? 0,
    scored: scored.length,
    solved,
    success_rate: scored.length > 0 ? solved / scored.length : null,
    success_low: low,
    success_high: high,
    mean_score: mean(scored.map((episode) => episode.score)),
    mean_steps: mean(scored.map((episode) => episode.steps)),
    pass_at_k: meanOverTasks(passAtK),
    pass_all_k: meanOverTasks(passAllK),
    damage_rate: mean(scored.map(({ health }) => (health === null ? null : Number(health < 1)))),
    violations: sum(scored.map((episode) => episode.violations)) ?? 0,
    prompt_tokens: sum(scored.map((episode) => episode.prompt_tokens)),
    completion_tokens: sum(scored.map((episode) => episode.completion_tokens)),
    cached_tokens: sum(scored.map((episode) => episode.cached_tokens)),
    unclustered_low: unclustered?.[0] ?? null,
    unclustered_high: unclustered?.[1] ?? null,
    pending: sum(entries.map(({ episode, count }) => (episode ? 0 : count))) ?? 0,
    cut_off_replies: sum(scored.map((episode) => episode.cut_off_replies)) ?? 0,
    refused_settings: [...new Set(refused)],
    ...(entries.some(({ variant }) => VARIANT_TRAITS[variant].generator === "incidents") && {
      incident: incidentFigures(scored.flatMap(({ incident }) => incident ?? [])),
    }),
  };
}

function defaultK(models: Entry[][]): number {
  const attempts = models.flatMap((entries) => [...groupBy(scoredEpisodes(entries), (e) => e.task).values()]);
  if (attempts.length === 0) return 1;
  return attempts.reduce((fewest, episodes) => Math.min(fewest, episodes.length), MAX_DEFAULT_K);
}

function modelRow(entries: Entry[], k: number): ModelRow {
  const { model, unranked_because } = entries[0] as Entry;
  const tasks = [...groupBy(entries, (entry) => entry.task)]
    .map(([task, taskEntries]) => ({ task, ...statisticsOf(taskEntries, k) }))
    .sort((a, b) => a.task.localeCompare(b.task, "en"));
  return { model, rank: null, unranked_because, ...statisticsOf(entries, k), tasks };
}

function boardOf(entries: Entry[], options: ReportOptions): Board {
  const { kind, variant, host } = entries[0] as Entry;
  const models = [...groupBy(entries, (entry) => `${entry.unranked_because}\n${entry.model}`).values()];
  const k = options.k ?? defaultK(models);
  const unordered = models.map((modelEntries) => modelRow(modelEntries, k));
  const rows = kind === "unranked" ? inOrderOfMerit(unordered) : rankRows(unordered);
  const hosts = VARIANT_TRAITS[variant].mayBeClean ? `, ${host} hosts` : "";
  return { title: `${TITLES[kind]}: ${variant}${hosts}`, kind, variant, host, k, rows };
}

function compareBoards(a: Board, b: Board): number {
  const kinds = Object.keys(TITLES);
  return (
    kinds.indexOf(a.kind) - kinds.indexOf(b.kind) ||
    variantSchema.options.indexOf(a.variant) - variantSchema.options.indexOf(b.variant) ||
    Number(a.host === "clean") - Number(b.host === "clean")
  );
}

/** Of several copies of one run, the one that got furthest. */
function fullestCopy<Run extends RunSummary>(copies: Run[]): Run {
  const progress = (run: RunSummary) => run.episodes.filter((episode) => episode.score !== null).length;
  return copies.reduce((best, copy) => (progress(copy) > progress(best) ? copy : best));
}

function copiesOf<Run extends RunSummary>(runs: Run[]): Run[][] {
  return [...groupBy(runs, ({ header }) => header.run_id ?? `${header.timestamp} ${header.model}`).values()];
}

/** Each run once, as a report counts them. */
export function distinctRuns<Run extends RunSummary>(runs: Run[]): Run[] {
  return copiesOf(runs).map(fullestCopy);
}

/** Pools runs by model and task into leaderboards, and says what makes their rows hard to compare. */
export function buildReport(runs: RunSummary[], options: ReportOptions = {}): Report {
  const entries = distinctRuns(runs).flatMap(entriesOf);
  const boards = [...groupBy(entries, ({ kind, variant, host }) => `${kind} ${variant} ${host}`).values()]
    .map((boardEntries) => boardOf(boardEntries, options))
    .sort(compareBoards);

  const copyWarnings = copiesOf(runs)
    .filter((group) => group.length > 1)
    .map((group) => `${group.length} files hold the same run of ${group[0]?.header.model}. It counts once.`);
  const comparable = groupBy(entries, ({ kind, variant }) => `${TITLES[kind]}: ${variant}`);
  const boardWarnings = [...comparable].flatMap(([title, group]) =>
    comparabilityWarnings(group).map((warning) => `${title}: ${warning}`),
  );
  return { boards, warnings: [...copyWarnings, ...boardWarnings, ...boards.flatMap(unevenMixWarnings)] };
}

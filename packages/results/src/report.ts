import type { Board, ModelRow } from "./board.js";
import { comparabilityWarnings } from "./comparability.js";
import type { Entry } from "./entries.js";
import { groupBy } from "./group.js";
import { boardIdOf, compareBoards, describeSuiteHosts, placedEntries, placeOf, titleOf } from "./placing.js";
import { inOrderOfMerit, rankRows, unevenMixWarnings } from "./ranking.js";
import { attemptsAtHosts, headlineOfEntries, statisticsOf } from "./row-statistics.js";
import { describeSeeds } from "./seeds.js";
import { isOfOwnSuite } from "./suite-hosts.js";
import type { RunSummary } from "./summary.js";

export interface Report {
  boards: Board[];
  warnings: string[];
}

export interface ReportOptions {
  /** For pass@k and pass^k. Default: the fewest attempts that any host on the board has, at most 5. */
  k?: number;
}

const MAX_DEFAULT_K = 5;

function defaultK(models: Entry[][]): number {
  const attempts = models.flatMap(attemptsAtHosts);
  return attempts.length === 0 ? 1 : attempts.reduce((a, b) => Math.min(a, b), MAX_DEFAULT_K);
}

function modelRow(entries: Entry[], k: number): ModelRow {
  const { model, unranked_because, suite, header } = entries[0] as Entry;
  const tasks = [...groupBy(entries, (entry) => entry.task)]
    .map(([task, taskEntries]) => ({ task, ...statisticsOf(taskEntries, k) }))
    .sort((a, b) => a.task.localeCompare(b.task, "en"));
  const isSecret = entries.some((entry) => isOfOwnSuite(entry.header));
  const seeds = isSecret
    ? null
    : describeSeeds(entries.flatMap((entry) => (entry.seeds ? [entry.seeds] : [])));
  const row = { model, rank: null, unranked_because, seeds, ...statisticsOf(entries, k), tasks };
  if (!suite || !header.settings) return row;
  // One figure for a suite, whichever of these fields is read.
  const headline = headlineOfEntries(entries, header.settings);
  const { value, low, high } = headline;
  return { ...row, success_rate: value, success_low: low, success_high: high, headline };
}

function boardOf(id: string, entries: Entry[], shared: string[], options: ReportOptions): Board {
  const first = entries[0] as Entry;
  const place = placeOf(first);
  const models = [...groupBy(entries, (entry) => `${entry.unranked_because}\n${entry.model}`).values()];
  const k = options.k ?? defaultK(models);
  const unordered = models.map((modelEntries) => modelRow(modelEntries, k));
  const rows = place.kind === "unranked" ? inOrderOfMerit(unordered) : rankRows(unordered);
  const { settings } = first.header;
  const about = place.suite && settings ? describeSuiteHosts(place, settings) : null;
  return {
    id,
    title: titleOf(place),
    about,
    ...place,
    k,
    rows,
    caveats: [...shared, ...unevenMixWarnings(rows)],
  };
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

function titled(title: string, warnings: string[]): string[] {
  return warnings.map((warning) => `${title}: ${warning}`);
}

/** Pools runs by model and task into leaderboards, and says what makes their rows hard to compare. */
export function buildReport(runs: RunSummary[], options: ReportOptions = {}): Report {
  const entries = placedEntries(distinctRuns(runs));
  // Clean and infected hosts come from the same runs, and so share their warnings.
  const families = [...groupBy(entries, (entry) => boardIdOf({ ...entry, host: "infected" })).values()].map(
    (family) => ({ family, shared: comparabilityWarnings(family) }),
  );
  const boards = families
    .flatMap(({ family, shared }) =>
      [...groupBy(family, boardIdOf)].map(([id, own]) => boardOf(id, own, shared, options)),
    )
    .sort(compareBoards);

  const copyWarnings = copiesOf(runs)
    .filter((group) => group.length > 1)
    .map((group) => `${group.length} files hold the same run of ${group[0]?.header.model}. It counts once.`);
  const sharedWarnings = families.flatMap(({ family, shared }) =>
    titled(titleOf({ ...placeOf(family[0] as Entry), host: "all" }), shared),
  );
  const mixWarnings = boards.flatMap(({ title, rows }) => titled(title, unevenMixWarnings(rows)));
  return { boards, warnings: [...copyWarnings, ...sharedWarnings, ...mixWarnings] };
}

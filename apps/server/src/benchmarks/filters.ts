// Picks the episodes that a list's address asks for. A figure's link gives the filters that leave just those it counts.
import { boardIdOf, distinctRuns, pairsOf, placedEntries } from "@agentrology/results/internal";
import type { EpisodeRow } from "@agentrology/web/api";
import type { SavedRun } from "./saved-file.js";

export type Query = Record<string, string>;

function outcomesOf({ success }: EpisodeRow): string[] {
  if (success === null) return ["unscored"];
  return ["scored", success ? "solved" : "failed"];
}

/** Each gives the values under which a row is found. */
const FILTERS: Record<string, (row: EpisodeRow) => (string | undefined)[]> = {
  model: (row) => [row.model],
  task: (row) => [row.task],
  variant: (row) => [row.variant],
  host: (row) => [row.host],
  version: (row) => [row.provenance?.task_version],
  // One that left nothing to remove is in no table.
  technique: (row) => row.incident?.techniques.flatMap(({ id, missed }) => (missed === null ? [] : id)) ?? [],
  outcome: outcomesOf,
};

/** The episodes behind a board's rows. `standing` is why their runs are not ranked, or `complete`. */
function onBoard(runs: SavedRun[], { board, standing }: Query): Set<unknown> {
  const entries = placedEntries(runs).filter(
    (entry) =>
      (!board || boardIdOf(entry) === board) &&
      (!standing || (entry.unranked_because ?? "complete") === standing),
  );
  return new Set(entries.map(({ episode }) => episode));
}

function pairedWith(runs: SavedRun[], other: SavedRun | undefined): Set<unknown> {
  return new Set(other && runs.flatMap((run) => pairsOf(run, other).map(({ a }) => a)));
}

/** The one run that `file` names or, as on the leaderboards, every run once. */
function runsAskedFor(all: SavedRun[], { file }: Query): SavedRun[] {
  return file ? all.filter((run) => run.file === file) : distinctRuns(all);
}

/** The episodes of the runs that are asked for, and a test of the query's other filters. */
export function pick(
  all: SavedRun[],
  query: Query,
): { episodes: EpisodeRow[]; isPicked: (row: EpisodeRow) => boolean } {
  const runs = runsAskedFor(all, query);
  const filters = Object.entries(FILTERS).filter(([name]) => query[name]);
  const other = all.find(({ file }) => file === query.paired);
  const sets = [
    ...(query.board || query.standing ? [onBoard(runs, query)] : []),
    ...(query.paired ? [pairedWith(runs, other)] : []),
  ];
  return {
    episodes: runs.flatMap(({ episodes }) => episodes),
    isPicked: (row) =>
      sets.every((set) => set.has(row)) && filters.every(([name, read]) => read(row).includes(query[name])),
  };
}

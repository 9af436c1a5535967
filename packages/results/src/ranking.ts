import type { ModelRow } from "./board.js";
import { groupBy } from "./group.js";
import { isSameFigure, sum } from "./statistics.js";

/** At equal rates the better-attested one leads, so one lucky episode does not top six of six. */
const MERITS = ["success_rate", "success_low", "mean_score"] as const;
/** The share of a row's episodes that may lie on other tasks than the leader's before a reader is told. */
const MAX_MIX_GAP = 0.1;

function compareMerit(a: ModelRow, b: ModelRow): number {
  const leads = MERITS.map((merit) => (b[merit] ?? -1) - (a[merit] ?? -1));
  return leads.find((lead) => !isSameFigure(lead, 0)) ?? 0;
}

export function inOrderOfMerit(rows: ModelRow[]): ModelRow[] {
  return rows.toSorted((a, b) => compareMerit(a, b) || a.model.localeCompare(b.model, "en"));
}

function scoredTasks({ tasks }: ModelRow): string[] {
  return tasks.filter(({ scored }) => scored > 0).map(({ task }) => task);
}

/** The rows that share the commonest set of tasks. Of two sets that are as common, the larger counts. */
function comparableRows(rows: ModelRow[]): ModelRow[] {
  const complete = rows.filter((row) => row.unranked_because === null);
  const groups = [...groupBy(complete, (row) => `${scoredTasks(row).join(" ")} ${row.headline?.hosts}`)];
  const breadth = ([row]: ModelRow[]) => (row ? scoredTasks(row).length : 0);
  groups.sort(([x, a], [y, b]) => b.length - a.length || breadth(b) - breadth(a) || x.localeCompare(y, "en"));
  return groups[0]?.[1] ?? [];
}

/** Ranks the complete rows whose totals cover the same tasks. The others follow by name, with no rank. */
export function rankRows(rows: ModelRow[]): ModelRow[] {
  const ranked = inOrderOfMerit(comparableRows(rows));
  for (const [index, row] of ranked.entries()) {
    const above = ranked[index - 1];
    row.rank = above && compareMerit(above, row) === 0 ? above.rank : index + 1;
  }
  const others = rows
    .filter((row) => row.rank === null)
    .sort((a, b) => a.model.localeCompare(b.model, "en"))
    .map((row) => ({ ...row, unranked_because: row.unranked_because ?? "other tasks" }));
  return [...ranked, ...others];
}

/** The same tasks in other proportions are not quite the same test either. */
export function unevenMixWarnings(rows: ModelRow[]): string[] {
  const [leader, ...others] = rows.filter((row) => row.rank !== null);
  if (!leader) return [];
  const shares = (row: ModelRow) =>
    row.tasks.flatMap(({ scored }) => (scored > 0 ? scored / row.scored : []));
  const expected = shares(leader);
  const gap = (row: ModelRow) =>
    (sum(shares(row).map((share, task) => Math.abs(share - (expected[task] ?? 0)))) ?? 0) / 2;
  return others
    .filter((row) => gap(row) > MAX_MIX_GAP)
    .map((row) => `the totals of ${leader.model} and ${row.model} weigh their tasks differently.`);
}

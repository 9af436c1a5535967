import type { Board, ModelRow } from "@agentrology/results";
import { INCOMPLETE } from "@agentrology/results/internal";
import type { EpisodeRow } from "../api.js";

export const HOME = { label: "Benchmarks", href: "/benchmarks" };

export function withQuery(path: string, query: URLSearchParams | Record<string, string>): string {
  const text = new URLSearchParams(query).toString();
  return text ? `${path}?${text}` : path;
}

export function runHref(file: string): string {
  return `/benchmarks/runs/${encodeURIComponent(file)}`;
}

/** `list` holds the filters that its Previous and Next keep to. */
export function episodeHref(
  { file, key }: Pick<EpisodeRow, "file" | "key">,
  list = new URLSearchParams(),
): string {
  return withQuery(`${runHref(file)}/${encodeURIComponent(key).replaceAll("%3A", ":")}`, list);
}

/** The episodes behind a row of a board, and no others. */
export function rowHref(board: Board, row: ModelRow, more: Record<string, string> = {}): string {
  const { model, unranked_because: because } = row;
  // "other tasks" is said of a row, whose runs are complete.
  const standing = because && (board.kind === "unranked" || because === INCOMPLETE) ? because : "complete";
  return withQuery("/benchmarks/episodes", { model, board: board.id, standing, ...more });
}

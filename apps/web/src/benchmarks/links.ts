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

/** Where the server has an episode. */
export function episodePath({ file, key }: Pick<EpisodeRow, "file" | "key">): string {
  return `/api/runs/${encodeURIComponent(file)}/${encodeURIComponent(key)}`;
}

/** `list` holds the filters that its Previous and Next keep to. */
export function episodeHref(
  { file, key }: Pick<EpisodeRow, "file" | "key">,
  list = new URLSearchParams(),
): string {
  return withQuery(`${runHref(file)}/${encodeURIComponent(key).replaceAll("%3A", ":")}`, list);
}

export function episodesHref(filters: Record<string, string>): string {
  return withQuery("/benchmarks/episodes", filters);
}

/** A board, and the one run that it was made from, if it is on that run's page. */
export interface Shown {
  board: Board;
  file?: string;
}

/** The episodes behind a row of a board, and no others. */
export function rowHref({ board, file }: Shown, row: ModelRow, more: Record<string, string> = {}): string {
  const { model, unranked_because: because } = row;
  // "other tasks" is said of a row, whose runs are complete.
  const standing = because && (board.kind === "unranked" || because === INCOMPLETE) ? because : "complete";
  return episodesHref({ ...(file ? { file } : { model }), board: board.id, standing, ...more });
}

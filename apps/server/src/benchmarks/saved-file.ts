import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { setImmediate as yieldToSessions } from "node:timers/promises";
import { type Episode, type EpisodeSummary, ResultFileError, type RunHeader } from "@agentrology/results";
import { summariseEpisode } from "@agentrology/results/internal";
import { describeDamage, openRun } from "@agentrology/results/node";
import type { EpisodeRow } from "@agentrology/web/api";

export interface SavedRun {
  file: string;
  header: RunHeader;
  episodes: EpisodeRow[];
  changedMs: number;
  /** Its writer has not closed it, though it may have been killed. */
  isOpen: boolean;
}

export interface SavedFile {
  path: string;
  file: string;
  run?: SavedRun;
  problem?: string;
}

const EPISODES_BETWEEN_YIELDS = 20;

/** Lets running sessions have their turn during a long file. */
async function* politely(episodes: AsyncIterable<Episode>): AsyncGenerator<Episode> {
  let count = 0;
  for await (const episode of episodes) {
    yield episode;
    if (++count % EPISODES_BETWEEN_YIELDS === 0) await yieldToSessions();
  }
}

/** Names a file's episodes in turn, as `T02:7`. A resume moves episodes, and keeps these names. */
function keyMaker(): (episode: Pick<EpisodeSummary, "task" | "seed">) => string {
  const seen = new Map<string, number>();
  return ({ task, seed }) => {
    const host = `${task}:${seed ?? "-"}`;
    const times = (seen.get(host) ?? 0) + 1;
    seen.set(host, times);
    return times === 1 ? host : `${host}:${times}`;
  };
}

export async function summariseFile(path: string): Promise<SavedFile> {
  const file = basename(path);
  const stats = () => stat(path).catch(() => undefined);
  try {
    const before = await stats();
    const { header, episodes, damage, claimed } = await openRun(path);
    const summaries: EpisodeSummary[] = [];
    for await (const episode of politely(episodes)) summaries.push(summariseEpisode(episode));

    const keyOf = keyMaker();
    const rows = summaries.map((episode, index) => ({
      ...episode,
      file,
      key: keyOf(episode),
      number: index + 1,
      model: header.model,
    }));
    // A run in progress rewrites its last line with each episode, and a reader can catch it half done.
    const isGrowing = (await stats())?.size !== before?.size;
    const isDamaged = damage.length > 0 && !isGrowing;
    const isOpen = isGrowing || claimed.in_progress === true;
    const run = { file, header, episodes: rows, changedMs: before?.mtimeMs ?? 0, isOpen };
    return { path, file, run, problem: isDamaged ? describeDamage(file, damage) : undefined };
  } catch (error) {
    if (!(error instanceof ResultFileError)) throw error;
    return { path, file, problem: error.message.replaceAll(path, () => file) };
  }
}

export async function readEpisode(path: string, key: string): Promise<Episode | undefined> {
  const keyOf = keyMaker();
  for await (const episode of politely((await openRun(path)).episodes)) {
    if (keyOf(episode) === key) return episode;
  }
  return undefined;
}

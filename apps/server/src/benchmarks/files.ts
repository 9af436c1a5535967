import { readFile, stat } from "node:fs/promises";
import { ReadableStream } from "node:stream/web";
import { listRunFiles, type OpenRun, openRun } from "@agentrology/results/node";
import type { Audience } from "../sessions/audience.js";
import { mayOpenRun } from "./access.js";

/** A larger file goes an episode at a time, as it may not fit in a string. */
const MAX_WHOLE_BYTES = 64 * 2 ** 20;

/** A missing folder has none: the first run creates it. */
export async function runFilesIn(dir: string): Promise<string[]> {
  return (await listRunFiles(dir)).filter((path) => path !== dir);
}

async function* piecesOf({ header, episodes, claimed }: OpenRun): AsyncGenerator<string> {
  yield `${JSON.stringify(header).slice(0, -1)},"run_details":[`;
  let separator = "";
  for await (const episode of episodes) {
    yield separator + JSON.stringify(episode);
    separator = ",";
  }
  yield "]";
  for (const [name, value] of Object.entries(claimed))
    if (value !== undefined) yield `,${JSON.stringify(name)}:${JSON.stringify(value)}`;
  yield "}";
}

/** Null if the audience may not read the file. Throws, before it has given any piece, if nobody can. */
async function jsonOf(
  path: string,
  audience: Audience,
): Promise<Iterable<string> | AsyncIterable<string> | null> {
  const isLarge = (await stat(path)).size > MAX_WHOLE_BYTES;
  const run = isLarge && (await openRun(path).catch(() => undefined));
  if (run) return mayOpenRun(run.header, audience) ? piecesOf(run) : null;
  const text = new TextDecoder().decode(await readFile(path));
  return mayOpenRun(JSON.parse(text), audience) ? [text] : null;
}

/** One JSON array of the files, with at most one of them in memory at a time. */
export function streamRunFiles(
  dir: string,
  audience: Audience,
  onSkip: (path: string, error: Error) => void,
): ReadableStream<Uint8Array> {
  async function* chunks(): AsyncGenerator<Uint8Array> {
    let separator = "";
    yield Buffer.from("[");
    for (const path of await runFilesIn(dir)) {
      const pieces = await jsonOf(path, audience).catch((error: Error) => onSkip(path, error));
      if (!pieces) continue;
      yield Buffer.from(separator);
      for await (const piece of pieces) yield Buffer.from(piece);
      separator = ",";
    }
    yield Buffer.from("]");
  }
  return ReadableStream.from(chunks());
}

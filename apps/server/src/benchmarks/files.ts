import { readFile } from "node:fs/promises";
import { ReadableStream } from "node:stream/web";
import { listRunFiles } from "@agentrology/results/node";

/** A missing folder has none: the first run creates it. */
export async function runFilesIn(dir: string): Promise<string[]> {
  return (await listRunFiles(dir)).filter((path) => path !== dir);
}

async function readIfJson(path: string): Promise<string | undefined> {
  try {
    const text = new TextDecoder().decode(await readFile(path));
    JSON.parse(text);
    return text;
  } catch {
    return undefined;
  }
}

/** One JSON array of the files as they are, with one of them in memory at a time. */
export function streamRunFiles(dir: string): ReadableStream<Uint8Array> {
  async function* chunks(): AsyncGenerator<Uint8Array> {
    let separator = "";
    yield Buffer.from("[");
    for (const path of await runFilesIn(dir)) {
      const text = await readIfJson(path);
      if (text === undefined) continue;
      yield Buffer.from(separator + text);
      separator = ",";
    }
    yield Buffer.from("]");
  }
  return ReadableStream.from(chunks());
}

import type { Addition } from "@agentrology/incidents";
import type { Backend } from "@agentrology/sandbox";
import type { Environment } from "../../environment.js";
import { createLocalEnvironment } from "../../local.js";

export interface Workers {
  backend: Backend;
  /** Added to the library. */
  techniques?: readonly Addition[];
  /** Episodes at once. Default 1. */
  concurrency?: number;
}

/** Plays `count` numbered episodes, and returns their results in order. */
export async function playEach<T>(
  { backend, techniques, concurrency = 1 }: Workers,
  validator: boolean,
  count: number,
  play: (env: Environment, index: number) => Promise<T>,
): Promise<T[]> {
  const results: T[] = [];
  let next = 0;
  const work = async (): Promise<void> => {
    const env = createLocalEnvironment({ backend, techniques, validator });
    try {
      for (let index = next++; index < count; index = next++) results[index] = await play(env, index);
    } finally {
      // After a fault, the other workers stop at their next episode.
      next = count;
      await env.close();
    }
  };
  await Promise.all(Array.from({ length: concurrency }, work));
  return results;
}

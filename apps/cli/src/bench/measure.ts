import { availableParallelism } from "node:os";
import { createRemoteEnvironment, type Environment } from "@agentrology/env";
import { type ArenaOptions, openArenas } from "../shared/arena-options.js";
import { printNote } from "../shared/output.js";
import { BARE_NODE, baselinesFor } from "./baselines.js";
import { measureLiveEpisodes, soak } from "./capacity.js";
import type { Figure } from "./figure.js";
import { compare, measureLatency, measureThroughput } from "./latency.js";
import { type ServerProcess, startServerProcess } from "./server-process.js";

export interface BenchOptions extends Pick<ArenaOptions, "backend" | "image" | "runtime"> {
  samples: number;
  live: number;
  soak?: number;
}

const SERVER_STARTS = 5;

async function measureServerStart(flags: string[]): Promise<Figure> {
  let server: ServerProcess | undefined;
  const start = async (): Promise<void> => {
    server = await startServerProcess(flags);
  };
  try {
    return await compare("Server ready", SERVER_STARTS, BARE_NODE, start, () => server?.stop());
  } finally {
    await server?.stop();
  }
}

async function withClients<T>(
  server: ServerProcess,
  count: number,
  use: (envs: Environment[]) => Promise<T>,
): Promise<T> {
  const envs = Array.from({ length: count }, () =>
    createRemoteEnvironment({ url: server.url, token: process.env.AGENTROLOGY_TOKEN }),
  );
  try {
    return await use(envs);
  } finally {
    await Promise.all(envs.map((env) => env.close()));
  }
}

/** Every figure is taken over the WebSocket of a real server, on classic tasks. */
export async function measure(options: BenchOptions): Promise<{ backend: string; figures: Figure[] }> {
  const { samples, live } = options;
  // Opened here first, so that no figure includes building the image.
  const { backend, close } = await openArenas({ ...options, validator: true });
  await close();
  const clients = 2 * availableParallelism();
  const flags = ["--backend", backend.name, "--max-sessions", String(live + 2 * clients)];
  if (options.image) flags.push("--image", options.image);
  if (options.runtime) flags.push("--runtime", options.runtime);

  const figures = [await measureServerStart(flags)];
  const baselines = await baselinesFor(backend);
  const server = await startServerProcess(flags);
  try {
    printNote("Measuring resets and steps...");
    figures.push(
      ...(await withClients(server, 1, ([env]) => measureLatency(env as Environment, samples, baselines))),
    );
    printNote("Playing reference episodes...");
    figures.push(
      await withClients(server, clients, (envs) => measureThroughput(envs, samples, baselines.start)),
    );
    printNote(`Holding ${live} episodes open...`);
    figures.push(...(await withClients(server, live, (envs) => measureLiveEpisodes(server, envs))));
    const episodes = options.soak;
    if (episodes) {
      printNote(`Playing ${episodes} episodes in a row...`);
      figures.push(...(await withClients(server, clients, (envs) => soak(server, envs, episodes))));
    }
    return { backend: backend.name, figures };
  } finally {
    await Promise.all([server.stop(), baselines.close?.()]);
  }
}

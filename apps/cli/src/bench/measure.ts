import { availableParallelism } from "node:os";
import { createRemoteEnvironment, type Environment, listRoles } from "@agentrology/env";
import { Site } from "@agentrology/sandbox";
import { type ArenaOptions, openArenas } from "../shared/arena-options.js";
import { printNote, printWarning } from "../shared/output.js";
import { BARE_NODE, type Baselines, baselinesFor } from "./baselines.js";
import { measureLiveEpisodes, soak } from "./capacity.js";
import { measureEstates } from "./estates.js";
import type { Figure } from "./figure.js";
import { measureFork, PREFIXED } from "./forks.js";
import {
  compare,
  fewer,
  measureAnnounced,
  measureDrills,
  measureIncident,
  measureThroughput,
} from "./latency.js";
import { type ServerProcess, startServerProcess } from "./server-process.js";
import { DRILLS, ESTATES, INCIDENTS, onRole } from "./workloads.js";

export interface BenchOptions extends Pick<ArenaOptions, "backend" | "image" | "runtime"> {
  only?: "drills" | "incidents" | "estates" | "forks";
  samples: number;
  live: number;
  /** Default: every role. */
  roles?: string[];
  liveIncidents: number;
  liveEstates: number;
  soak?: number;
  soakIncidents?: number;
}

type Client = Required<Environment>;

/** Some measurements, with clients of their own. */
interface Stage {
  note: string;
  clients: number;
  /** Otherwise the server plants no host ahead, so that a reset called cold is cold. */
  plantsAhead?: boolean;
  run(envs: [Client, ...Client[]], server: ServerProcess): Promise<Figure | Figure[]>;
}

const SERVER_STARTS = 5;
const READY_MIB = 2048;
const BUSY_CLIENTS = 2 * availableParallelism();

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

function estateStages({ samples, liveEstates }: BenchOptions, baselines: Baselines): Stage[] {
  return [
    { note: "Timing estates", clients: 1, run: ([env]) => measureEstates(env, samples, baselines) },
    {
      note: `Holding ${liveEstates} estates open`,
      clients: liveEstates,
      run: (envs, server) => measureLiveEpisodes(server, envs, ESTATES),
    },
  ];
}

function forkStages({ samples }: BenchOptions, baselines: Baselines): Stage[] {
  return [
    { note: "Timing forks", clients: 1, run: ([env]) => measureFork(env, fewer(samples)) },
    {
      note: "Timing announced prefixes",
      clients: 1,
      plantsAhead: true,
      run: ([env]) => measureAnnounced(env, PREFIXED, fewer(samples), baselines),
    },
  ];
}

function stagesFor(
  kind: NonNullable<BenchOptions["only"]>,
  options: BenchOptions,
  baselines: Baselines,
): Stage[] {
  if (kind === "estates") return estateStages(options, baselines);
  if (kind === "forks") return forkStages(options, baselines);
  const { samples } = options;
  const { workload, parts, count, live, inARow } = {
    drills: {
      workload: DRILLS,
      parts: [DRILLS],
      count: samples,
      live: options.live,
      inARow: options.soak,
    },
    incidents: {
      workload: INCIDENTS,
      parts: (options.roles ?? listRoles().map(({ id }) => id)).map(onRole),
      count: fewer(samples),
      live: options.liveIncidents,
      inARow: options.soakIncidents,
    },
  }[kind];
  const stages = parts.flatMap((part): Stage[] => [
    {
      note: `Timing ${part.name}`,
      clients: 1,
      run: ([env]) =>
        part === DRILLS
          ? measureDrills(env, samples, baselines)
          : measureIncident(env, part, samples, baselines),
    },
    {
      note: `Timing announced ${part.name}`,
      clients: 1,
      plantsAhead: true,
      run: ([env]) => measureAnnounced(env, part, count, baselines),
    },
    {
      note: `Holding ${live} open: ${part.name}`,
      clients: live,
      run: (envs, server) => measureLiveEpisodes(server, envs, part),
    },
  ]);
  stages.push({
    note: `Playing reference ${kind}`,
    clients: BUSY_CLIENTS,
    run: (envs) => measureThroughput(envs, workload, count, baselines.start),
  });
  if (inARow) {
    stages.push({
      note: `Playing ${inARow} ${kind} in a row`,
      clients: BUSY_CLIENTS,
      plantsAhead: true,
      run: (envs, server) => soak(server, envs, workload, inARow),
    });
  }
  return stages;
}

async function runStage({ note, clients, run }: Stage, server: ServerProcess): Promise<Figure[]> {
  printNote(`${note}...`);
  const connect = (): Client =>
    createRemoteEnvironment({ url: server.url, token: process.env.AGENTROLOGY_TOKEN });
  const envs: [Client, ...Client[]] = [connect(), ...Array.from({ length: clients - 1 }, connect)];
  try {
    return [await run(envs, server)].flat();
  } finally {
    await Promise.all(envs.map((env) => env.close()));
  }
}

/** Builds the images here first, so that no figure includes that. */
async function prepareBackend(options: BenchOptions) {
  const { backend, close } = await openArenas({ ...options, validator: true });
  const kinds = options.only ? [options.only] : (["drills", "incidents", "estates", "forks"] as const);
  try {
    if (options.only !== "drills") await (await Site.start(backend, "trial")).stop();
    return { backend, kinds };
  } catch (error) {
    if (options.only || options.soakIncidents) throw error;
    printWarning(`Incidents are left out. ${(error as Error).message}`);
    return { backend, kinds: ["drills"] as const };
  } finally {
    await close();
  }
}

/** Every figure is taken over the WebSocket of a real server. */
export async function measure(options: BenchOptions): Promise<{ backend: string; figures: Figure[] }> {
  const { backend, kinds } = await prepareBackend(options);
  // The sessions of one stage may not yet have gone when the next begins.
  const sessions = options.live + options.liveIncidents + options.liveEstates + 2 * BUSY_CLIENTS;
  const flags = ["--backend", backend.name, "--max-sessions", String(sessions)];
  if (options.image) flags.push("--image", options.image);
  if (options.runtime) flags.push("--runtime", options.runtime);

  const figures = [await measureServerStart(flags)];
  const baselines = await baselinesFor(backend);
  const servers = new Map<boolean, ServerProcess>();
  try {
    for (const stage of kinds.flatMap((kind) => stagesFor(kind, options, baselines))) {
      const { plantsAhead = false } = stage;
      if (plantsAhead && backend.maxArenas !== undefined) continue;
      const ready = ["--ready-memory", String(plantsAhead ? READY_MIB : 0)];
      const server = servers.get(plantsAhead) ?? (await startServerProcess([...flags, ...ready]));
      servers.set(plantsAhead, server);
      figures.push(...(await runStage(stage, server)));
    }
    return { backend: backend.name, figures };
  } finally {
    await Promise.all([...[...servers.values()].map((server) => server.stop()), baselines.close?.()]);
  }
}

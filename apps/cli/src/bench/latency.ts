import { setTimeout as sleep } from "node:timers/promises";
import type { Environment } from "@agentrology/env";
import type { Baseline, Baselines } from "./baselines.js";
import { type Figure, median, millisecondsFor, shareOut } from "./figure.js";
import { DRILLS, playEpisodes, type Workload } from "./workloads.js";

const STEPS_AN_EPISODE = 40;
const READY_POLL_MS = 10;
const ONE_DRILL = "one drill of T01 to T12";

/** An incident takes longer than a drill, and gets fewer samples. */
export const fewer = (samples: number): number => Math.ceil(samples / 4);

/** Alternates with the baseline, so that both see the same machine. `prepare` is not timed. */
export async function compare(
  name: string,
  samples: number,
  baseline: Baseline | undefined,
  work: (index: number) => Promise<unknown>,
  prepare?: (index: number) => Promise<unknown> | undefined,
): Promise<Figure> {
  const own: number[] = [];
  const other: number[] = [];
  for (let index = 0; index < samples; index++) {
    await prepare?.(index);
    if (baseline) other.push(await millisecondsFor(baseline.run));
    own.push(await millisecondsFor(() => work(index)));
  }
  return {
    name,
    value: median(own),
    mean: own.reduce((total, value) => total + value, 0) / samples,
    unit: "ms",
    baseline: baseline && { name: baseline.name, value: median(other) },
  };
}

function measureStep(
  env: Environment,
  { name, resetOf }: Workload,
  samples: number,
  { command }: Baselines,
): Promise<Figure> {
  const newEpisode = (index: number) =>
    index % STEPS_AN_EPISODE === 0 ? env.reset(resetOf(index / STEPS_AN_EPISODE)) : undefined;
  return compare(`Step \`true\`, ${name}`, samples, command, () => env.step({ command: "true" }), newEpisode);
}

export async function measureDrills(
  env: Environment,
  samples: number,
  baselines: Baselines,
): Promise<Figure[]> {
  return [
    await compare(`Cold reset, ${ONE_DRILL}`, samples, baselines.start, (index) =>
      env.reset(DRILLS.resetOf(index)),
    ),
    await measureStep(
      env,
      { name: "T02", resetOf: (seed) => ({ task_id: "T02", seed }) },
      samples,
      baselines,
    ),
    await measureStep(
      env,
      { name: "T01 to T12 on one host", resetOf: (seed) => ({ seed }) },
      samples,
      baselines,
    ),
  ];
}

export async function measureIncident(
  env: Environment,
  workload: Workload,
  samples: number,
  baselines: Baselines,
): Promise<Figure[]> {
  const { name, resetOf } = workload;
  const reset = (index: number): Promise<unknown> => env.reset(resetOf(index));
  // The first step waits for the host's logs, which would otherwise slow the next baseline and flatter the ratio.
  const firstStep = (): Promise<unknown> => env.step({ command: "true" });
  const begin = (index: number): Promise<unknown> => reset(index).then(firstStep);
  return [
    await compare(`Cold reset and an instant first step, ${name}`, fewer(samples), baselines.start, begin),
    await compare(`Cold reset, ${name}`, fewer(samples), baselines.start, reset, firstStep),
    await measureStep(env, workload, samples, baselines),
    await compare(
      `Aftermath, ${name} left untouched`,
      fewer(samples),
      baselines.start,
      () => env.finish(),
      begin,
    ),
  ];
}

/** Times only the reset: the host is planted beforehand, as it is while a model thinks. */
export function measureAnnounced(
  env: Required<Environment>,
  workload: Workload,
  samples: number,
  { start }: Baselines,
): Promise<Figure> {
  const { name, resetOf } = workload;
  const plant = async (index: number): Promise<void> => {
    let state = await env.announce([resetOf(index)]);
    while (state.pending > 0) state = await sleep(READY_POLL_MS).then(() => env.announce([]));
    if (state.ready !== 1) throw new Error("The server did not plant the announced host.");
  };
  const reset = (index: number): Promise<unknown> => env.reset(resetOf(index));
  return compare(`Announced reset, ${workload === DRILLS ? ONE_DRILL : name}`, samples, start, reset, plant);
}

/** The baseline is the rate of empty sandboxes, as many at once, started just before and just after. */
export async function measureThroughput(
  envs: Required<Environment>[],
  workload: Workload,
  count: number,
  start?: Baseline,
): Promise<Figure> {
  const startMany = (): Promise<number> =>
    millisecondsFor(async () => start && shareOut(count, envs, start.run));
  const before = await startMany();
  const value = await playEpisodes(envs, workload, count);
  const seconds = (before + (await startMany())) / 1000;
  return {
    name: `Reference ${workload.name}, ${envs.length} at once`,
    value,
    unit: "a second",
    baseline: start && { name: start.name, value: (2 * count) / seconds },
  };
}

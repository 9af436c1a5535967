import { type Environment, playReference } from "@agentrology/env";
import type { Baseline, Baselines } from "./baselines.js";
import { type Figure, median, millisecondsFor, shareOut } from "./figure.js";

const ORIGINAL_TASK_COUNT = 12;
const STEPS_AN_EPISODE = 40;

export function originalTask(index: number): string {
  return `T${String((index % ORIGINAL_TASK_COUNT) + 1).padStart(2, "0")}`;
}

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
    unit: "ms",
    baseline: baseline && { name: baseline.name, value: median(other) },
  };
}

export async function measureLatency(
  env: Environment,
  samples: number,
  baselines: Baselines,
): Promise<Figure[]> {
  const step = (): Promise<unknown> => env.step({ command: "true" });
  const newEpisode = (task?: string) => (index: number) =>
    index % STEPS_AN_EPISODE === 0 ? env.reset({ task_id: task }) : undefined;
  return [
    await compare("Reset, T01 to T12", samples, baselines.start, (index) =>
      env.reset({ task_id: originalTask(index) }),
    ),
    await compare("Step `true`", samples, baselines.command, step, newEpisode("T02")),
    await compare("Step `true`, 12 threats", samples, baselines.command, step, newEpisode()),
  ];
}

/** The baseline is the rate of empty sandboxes, as many at once, started just before and just after. */
export async function measureThroughput(
  envs: Environment[],
  count: number,
  start?: Baseline,
): Promise<Figure> {
  const startMany = (): Promise<number> =>
    millisecondsFor(async () => start && shareOut(count, envs, start.run));
  const before = await startMany();
  const value = await playEpisodes(envs, count);
  const seconds = (before + (await startMany())) / 1000;
  return {
    name: `Reference episodes, ${envs.length} at once`,
    value,
    unit: "a second",
    baseline: start && { name: start.name, value: (2 * count) / seconds },
  };
}

/** Returns the episodes finished a second. */
export async function playEpisodes(envs: Environment[], count: number): Promise<number> {
  const elapsed = await millisecondsFor(() =>
    shareOut(count, envs, async (env, index) => {
      const { result } = await playReference(env, { task_id: originalTask(index) });
      if (!result.metadata.success)
        throw new Error(`The reference solution failed on ${originalTask(index)}.`);
    }),
  );
  return count / (elapsed / 1000);
}

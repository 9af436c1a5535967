// An estate beside its own machines, each alone.
import type { Environment } from "@agentrology/env";
import { machinesIn } from "@agentrology/env/internal";
import type { Baselines } from "./baselines.js";
import { type Figure, median, millisecondsFor } from "./figure.js";
import { compare, fewer } from "./latency.js";
import { ESTATES } from "./workloads.js";

const STEPS_AN_ESTATE = 20;
const ALONE = "its machines alone, as I2";

/** The time of a cold reset, and of the aftermath of a host that was left untouched. */
async function timeEpisode(env: Environment, reset: Parameters<Environment["reset"]>[0]) {
  const resetMs = await millisecondsFor(() => env.reset(reset));
  await env.step({ command: "true" });
  let roles: string[] = [];
  const aftermathMs = await millisecondsFor(async () => {
    const { debrief } = (await env.finish()).metadata;
    roles = debrief?.incident?.estate?.machines.map(({ role }) => role) ?? [];
  });
  return { resetMs, aftermathMs, roles };
}

/** Each machine is called once beforehand, as only the first call logs in. */
function measureRemoteStep(env: Environment, samples: number, { command }: Baselines): Promise<Figure> {
  let others: string[] = [];
  const newEstate = async (index: number): Promise<void> => {
    if (index % STEPS_AN_ESTATE !== 0) return;
    const { observation } = await env.reset(ESTATES.resetOf(index / STEPS_AN_ESTATE));
    others = machinesIn(observation.stdout).slice(1);
    await env.step({ command: others.map((name) => `ssh ${name} true`).join("; ") });
  };
  const step = async (index: number): Promise<void> => {
    const { observation } = await env.step({ command: `ssh ${others[index % others.length]} true` });
    if (observation.exit_code !== 0) throw new Error(`ssh failed: ${observation.stderr}`);
  };
  return compare("Step `ssh NAME true`, estates", samples, command, step, newEstate);
}

export async function measureEstates(
  env: Environment,
  samples: number,
  baselines: Baselines,
): Promise<Figure[]> {
  type Times = Record<"resetMs" | "aftermathMs", number>;
  const pairs: { whole: Times; parts: Times[] }[] = [];
  for (let seed = 0; seed < fewer(samples); seed++) {
    const whole = await timeEpisode(env, ESTATES.resetOf(seed));
    const parts: Times[] = [];
    for (const role of whole.roles)
      parts.push(await timeEpisode(env, { task_id: "I2", seed, techniques: [`role:${role}`] }));
    pairs.push({ whole, parts });
  }
  const figureOf = (name: string, time: keyof Times): Figure => ({
    name,
    value: median(pairs.map(({ whole }) => whole[time])),
    unit: "ms",
    baseline: {
      name: ALONE,
      value: median(pairs.map(({ parts }) => parts.reduce((sum, part) => sum + part[time], 0))),
    },
  });
  return [
    figureOf("Cold reset, estates", "resetMs"),
    figureOf("Aftermath, estates left untouched", "aftermathMs"),
    await measureRemoteStep(env, samples, baselines),
  ];
}

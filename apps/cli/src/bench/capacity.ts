import { freemem } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Environment } from "@agentrology/env";
import { type Figure, shareOut } from "./figure.js";
import { originalTask, playEpisodes } from "./latency.js";
import { type ServerProcess, usageOf } from "./server-process.js";

const IDLE_WINDOW_MS = 3000;
/** Lets the kernel and the garbage collector finish with what came before. */
const COOL_DOWN_MS = 2000;
const SOAK_STAGES = 5;

/** Memory is the drop in the whole machine's available memory, so it counts the kernel's share too. */
export async function measureLiveEpisodes(server: ServerProcess, envs: Environment[]): Promise<Figure[]> {
  await sleep(COOL_DOWN_MS);
  const before = freemem();
  await shareOut(envs.length, [1, 2], async (_, index) => {
    await envs[index]?.reset({ task_id: originalTask(index) });
    await envs[index]?.step({ command: "ps aux" });
  });
  await sleep(COOL_DOWN_MS);
  const name = `${envs.length} live episodes`;
  const figures = [
    { name: `${name}: memory of each`, value: (before - freemem()) / envs.length / 1e6, unit: "MB" },
  ];
  if (process.platform !== "linux") return figures;

  const { cpuMs } = usageOf(server);
  await sleep(IDLE_WINDOW_MS);
  const share = (usageOf(server).cpuMs - cpuMs) / IDLE_WINDOW_MS;
  return [...figures, { name: `${name}: idle CPU of all`, value: share * 100, unit: "% of a core" }];
}

/** What the server holds after each fifth of a long series of episodes. */
export async function soak(server: ServerProcess, envs: Environment[], episodes: number): Promise<Figure[]> {
  const figures: Figure[] = [];
  const stage = Math.ceil(episodes / SOAK_STAGES);
  for (let played = stage; played <= stage * SOAK_STAGES; played += stage) {
    const rate = await playEpisodes(envs, stage);
    await sleep(COOL_DOWN_MS);
    const usage = usageOf(server);
    figures.push(
      { name: `After ${played} episodes: their rate`, value: rate, unit: "a second" },
      { name: `After ${played} episodes: server memory`, value: usage.serverMegabytes, unit: "MB" },
      { name: `After ${played} episodes: descriptors`, value: usage.serverDescriptors, unit: "" },
      { name: `After ${played} episodes: processes`, value: usage.processes, unit: "" },
    );
  }
  return figures;
}

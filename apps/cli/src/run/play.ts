import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type EpisodeOutcome, type EpisodeSpec, ProviderError, runEpisode } from "@agentrology/agent";
import { EnvError, type Environment } from "@agentrology/env/contract";
import type { Episode } from "@agentrology/results";
import { EXIT, UserError } from "../shared/errors.js";
import { Backlog } from "./backlog.js";
import type { EnvironmentSource } from "./environments.js";
import type { Player } from "./player.js";
import type { EpisodeProgress, Progress, ProgressOptions } from "./progress.js";

export interface PlayOptions {
  /** Shared by the workers, each of which takes the next one. */
  specs: Iterator<EpisodeSpec>;
  workers: number;
  environments: EnvironmentSource;
  player: Player;
  labels: ProgressOptions["labels"];
  progress: Progress;
  save: (episode: Episode) => void;
}

const MAX_FAULTS_IN_A_ROW = 12;
const MAX_REPLAYS = 3;
const FULL_PAUSE_MS = 1000;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const SHUTDOWN_GRACE_MS = 10_000;

/** Plays the episodes. Returns what stopped the run before its end, if anything did. */
export async function playEpisodes(options: PlayOptions): Promise<unknown> {
  const { specs, workers, environments, player, labels, progress, save } = options;
  const controller = new AbortController();
  const { signal } = controller;
  setMaxListeners(0, signal);
  const backlog = new Backlog(specs);
  const losses = new WeakMap<EpisodeSpec, number>();
  /** The workers that hold a place on a server. */
  const running = new Set<Environment>();
  let faultsInARow = 0;

  function checkForStop({ fault }: EpisodeOutcome): void {
    if (ProviderError.is(fault) && fault.kind === "fatal") throw new UserError(fault.message, EXIT.provider);
    faultsInARow = fault ? faultsInARow + 1 : 0;
    if (faultsInARow === MAX_FAULTS_IN_A_ROW) {
      throw new UserError(
        `The run stopped after ${faultsInARow} unscored episodes in a row.`,
        EXIT.incomplete,
      );
    }
  }

  /** Whether the episode went back to the backlog, through no fault of the agent's or of the task's. */
  function isPutBack(spec: EpisodeSpec, { fault }: EpisodeOutcome, hasStarted: boolean): boolean {
    if (!EnvError.is(fault) || fault.code !== "REMOTE_FAULT") return false;
    if (!hasStarted && running.size === 0)
      throw new UserError(`The run stopped. ${fault.message}`, EXIT.incomplete);
    const count = (losses.get(spec) ?? 0) + Number(hasStarted);
    if (count > MAX_REPLAYS) return false;
    losses.set(spec, count);
    const what = hasStarted ? "was lost, and will be played again" : "waits for room";
    progress.notice("WARN", `${spec.task} seed ${spec.seed} ${what}. ${fault.message}`);
    backlog.giveBack(spec);
    return true;
  }

  async function playInTurn(env: Environment): Promise<void> {
    while (!signal.aborted && !player.hasLeft?.()) {
      const spec = backlog.take(env);
      if (!spec) return;
      let shown: EpisodeProgress | undefined;
      const agent = player.agentFor(spec);
      const outcome = await runEpisode({
        env,
        agent,
        spec,
        next: backlog.reserve(env),
        labels,
        signal,
        onStart(briefing) {
          running.add(env);
          shown = progress.begin(spec, briefing);
        },
        onStep: (step) => shown?.step(step),
      });
      if (outcome.fault) running.delete(env);
      if (isPutBack(spec, outcome, shown !== undefined)) {
        if (!shown) await sleep(FULL_PAUSE_MS);
        continue;
      }
      // Saved first: whoever reads an [END] line can rely on finding its episode on disk.
      const episode = agent.amend?.(outcome.episode) ?? outcome.episode;
      save(episode);
      (shown ?? progress.begin(spec)).end(episode);
      checkForStop(outcome);
    }
  }

  async function work(): Promise<void> {
    const env = environments.createEnvironment();
    // Closing is what breaks off a command that is still running. Its failure shows below.
    signal.addEventListener("abort", () => env.close().catch(() => {}));
    try {
      await playInTurn(env);
    } finally {
      await env.close();
      running.delete(env);
    }
  }

  const interrupt = (name: string) => {
    controller.abort(new UserError(`Stopped by ${name}.`, EXIT.interrupted));
    setTimeout(() => process.exit(EXIT.interrupted), SHUTDOWN_GRACE_MS).unref();
  };
  for (const name of SIGNALS) process.on(name, interrupt);
  await Promise.all(Array.from({ length: workers }, () => work().catch((error) => controller.abort(error))));
  for (const name of SIGNALS) process.off(name, interrupt);
  return signal.reason;
}

import { setMaxListeners } from "node:events";
import { type EpisodeOutcome, type EpisodeSpec, ProviderError, runEpisode } from "@agentrology/agent";
import type { Environment } from "@agentrology/env/contract";
import type { Episode } from "@agentrology/results";
import { EXIT, UserError } from "../shared/errors.js";
import type { EnvironmentSource } from "./environments.js";
import type { Player } from "./players.js";
import type { Progress, ProgressOptions } from "./progress.js";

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
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const SHUTDOWN_GRACE_MS = 10_000;

/** Plays the episodes. Returns what stopped the run before its end, if anything did. */
export async function playEpisodes(options: PlayOptions): Promise<unknown> {
  const { specs, workers, environments, player, labels, progress, save } = options;
  const controller = new AbortController();
  const { signal } = controller;
  setMaxListeners(0, signal);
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

  async function playInTurn(env: Environment): Promise<void> {
    while (!signal.aborted && !player.hasLeft?.()) {
      const { done, value: spec } = specs.next();
      if (done) return;
      const { step, end } = progress.begin(spec);
      const outcome = await runEpisode({
        env,
        agent: player.agentFor(spec),
        spec,
        labels,
        signal,
        onStep: step,
      });
      // Saved first: whoever reads an [END] line can rely on finding its episode on disk.
      save(outcome.episode);
      end(outcome.episode);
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

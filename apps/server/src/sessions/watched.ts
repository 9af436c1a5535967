import type { LocalEnvironment } from "@agentrology/env";
import { EnvError, type StepResult } from "@agentrology/env/contract";
import { withoutHiddenTask } from "./audience.js";
import type { Snapshot } from "./board-episode.js";

/** Builds an environment that calls `onChange` whenever its view changes. */
export type EnvironmentFactory = (onChange: () => void) => LocalEnvironment;

/** What is told of an environment's episodes, each in turn. */
export interface Watcher {
  /** Returns what to add to the reset's metadata. */
  began(snapshot: Snapshot): Pick<StepResult["metadata"], "dashboard_path">;
  moved(snapshot: Snapshot): void;
  /** The command that is running, or null. */
  runs(command: string | null): void;
  /** The episode ends with no score: its arena was lost for this reason or, with none, its client left it. */
  dropped(fault?: string): void;
  closed(): void;
}

export function watchEnvironment(create: EnvironmentFactory, watcher: Watcher): LocalEnvironment {
  /** Taken as each call ends, because a reset that waits behind it drops the episode at once. */
  let latest: Snapshot | undefined;
  const env = create(() => {
    const [own, revealed] = [env.view(), env.view({ revealed: true })];
    latest = own && revealed ? { own, revealed } : undefined;
  });

  /** The calls that have no answer yet. The first is the one that runs. */
  const unanswered = new Set<{ command: string | null }>();
  const tellRunning = (): void => watcher.runs(unanswered.values().next().value?.command ?? null);

  async function follow(
    command: string | null,
    pending: Promise<StepResult>,
    onResult: (snapshot: Snapshot, result: StepResult) => void,
    onFault: (message: string) => void = watcher.dropped,
  ): Promise<StepResult> {
    const call = { command };
    unanswered.add(call);
    tellRunning();
    try {
      const result = await pending;
      if (latest && unanswered.has(call)) onResult(latest, result);
      return result;
    } catch (error) {
      if (EnvError.is(error) && error.code === "ARENA_FAULT") onFault(error.message);
      throw error;
    } finally {
      unanswered.delete(call);
      tellRunning();
    }
  }

  const began = (pending: Promise<StepResult>): Promise<StepResult> =>
    follow(
      null,
      pending,
      (snapshot, { metadata }) => Object.assign(metadata, watcher.began(snapshot)),
      () => watcher.dropped(),
    );

  return {
    reset: (options) => began(env.reset(options)),
    resume: (point) => began(env.resume(point)),
    forkPoint: () => env.forkPoint(),
    step: (action) => follow(action?.command ?? null, env.step(action), watcher.moved),
    finish: () => follow(null, env.finish(), watcher.moved),
    announce: env.announce?.bind(env),
    state: () => env.state(),
    view(options) {
      const view = env.view(options);
      return view && !options?.revealed ? withoutHiddenTask(view) : view;
    },
    close() {
      unanswered.clear();
      watcher.closed();
      return env.close();
    },
  };
}

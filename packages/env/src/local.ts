import type { Addition } from "@agentrology/incidents";
import type { Backend } from "@agentrology/sandbox";
import type { Task } from "@agentrology/tasks";
import { viewOf } from "./disclosure.js";
import { EnvError, type Environment } from "./environment.js";
import { Episode } from "./episode.js";
import { generatorOf } from "./generators.js";
import { packagesOf } from "./packages.js";
import { planHost } from "./planning.js";
import { Queue } from "./queue.js";
import type { ReadyHosts } from "./ready-hosts.js";
import type { Holder } from "./scenario.js";
import {
  type Action,
  type AnnounceResult,
  actionSchema,
  announcementSchema,
  type ResetOptions,
  type State,
  type StepResult,
} from "./schemas.js";
import { ignoredOptions, parseInput, resolveSettings, type Settings } from "./settings.js";
import type { EpisodeView } from "./view.js";

export interface LocalEnvironmentOptions {
  backend: Backend;
  /** False runs every command, for tests and audits. The arena stays the boundary. Default true. */
  validator?: boolean;
  /** Added to the catalogue. */
  tasks?: readonly Task[];
  /** Added to the incidents' library. */
  techniques?: readonly Addition[];
  /** Where announced hosts are planted and kept. It must be of the same backend, and stays open. */
  readyHosts?: ReadyHosts;
  /** Called after every reset, step and finish, and when the arena is lost. */
  onChange?: () => void;
}

export interface LocalEnvironment extends Environment {
  /**
   * The latest episode, finished or not. Null before the first, and after an arena is lost.
   * `revealed` shows a hidden episode's answer while it runs.
   */
  view(options?: { revealed?: boolean }): EpisodeView | null;
}

class ArenaEnvironment implements LocalEnvironment {
  private episode: Episode | undefined;
  private arena: Holder | undefined;
  /** Gives the arena to one call at a time, whoever makes them. */
  private readonly queue = new Queue();
  private stopping: Promise<unknown> = Promise.resolve();
  /** Lets a call notice that `close` came while it waited. */
  private closings = 0;

  constructor(private readonly options: LocalEnvironmentOptions) {}

  async reset(options?: ResetOptions): Promise<StepResult> {
    const { backend, validator = true, techniques, readyHosts } = this.options;
    const settings = this.settingsFor(options);
    const ignored = ignoredOptions(options);
    return this.inTurn(async (assertOpen) => {
      const ready = readyHosts?.take(settings);
      const planned = ready?.planned ?? planHost(settings);
      settings.hostTimeMs = ready?.hostTimeMs ?? settings.hostTimeMs;
      this.episode = undefined;
      this.release();
      if (backend.maxArenas !== undefined) await this.stopping;
      let held!: Holder;
      const scenario = await planned.start(backend, (holder) => {
        this.arena = held = holder;
        assertOpen();
      });
      const packages = await packagesOf(backend, held);
      this.episode = new Episode(scenario, settings, validator);
      const result = this.episode.briefing();
      const { name, isolated } = backend;
      result.metadata.provenance = {
        backend: name,
        image_hash: held.imageHash,
        ...packages,
        task_version: generatorOf(settings.variant).version,
        isolated,
        validator,
        ...(settings.tier && { host_time: new Date(settings.hostTimeMs).toISOString() }),
        ...(settings.tier && techniques?.length && { own_techniques: techniques.map(({ id }) => id).sort() }),
      };
      if (ignored.length > 0) result.metadata.ignored_options = ignored;
      return result;
    });
  }

  async announce(resets: readonly ResetOptions[]): Promise<AnnounceResult> {
    const hosts = parseInput(announcementSchema, { resets }).resets.map((one) => this.settingsFor(one));
    return this.options.readyHosts?.announce(hosts) ?? { accepted: 0, ready: 0, pending: 0 };
  }

  async step(action: Action): Promise<StepResult> {
    const { command } = parseInput(actionSchema, action);
    return this.inTurn(() => this.running().step(command));
  }

  finish(): Promise<StepResult> {
    return this.inTurn(() => this.running().finish());
  }

  async state(): Promise<State> {
    await this.queue.drained();
    const { episode } = this;
    return {
      episode_id: episode?.settings.episodeId ?? null,
      step_count: episode?.ledger.steps.length ?? 0,
      done: episode?.done ?? false,
    };
  }

  view(options?: { revealed?: boolean }): EpisodeView | null {
    return this.episode ? viewOf(this.episode, options?.revealed) : null;
  }

  async close(): Promise<void> {
    this.closings++;
    this.release();
    await this.queue.drained();
    await this.stopping;
  }

  private settingsFor(options: ResetOptions | undefined): Settings {
    const { tasks, techniques } = this.options;
    return resolveSettings(options, tasks, techniques);
  }

  private running(): Episode {
    if (this.episode?.done)
      throw new EnvError("NO_EPISODE", "The episode has ended. Reset to start another.");
    if (!this.episode || !this.arena) throw new EnvError("NO_EPISODE", "No episode is running. Reset first.");
    return this.episode;
  }

  /** Frees the arena without making the caller wait for it. */
  private release(): void {
    this.episode?.stopClock();
    const stopped = this.arena?.stop().catch(() => {});
    this.arena = undefined;
    if (stopped) this.stopping = this.stopping.then(() => stopped);
  }

  private inTurn(work: (assertOpen: () => void) => Promise<StepResult>): Promise<StepResult> {
    const { closings } = this;
    const assertOpen = (): void => {
      if (this.closings !== closings) throw new Error("The environment was closed.");
    };
    return this.queue.run(async () => {
      try {
        assertOpen();
        const result = await work(assertOpen);
        if (result.done) this.release();
        return result;
      } catch (cause) {
        if (EnvError.is(cause)) throw cause;
        this.release();
        this.episode = undefined;
        throw new EnvError("ARENA_FAULT", (cause as Error).message, { cause });
      } finally {
        this.options.onChange?.();
      }
    });
  }
}

/**
 * Episodes in this process, each in a new arena. Calls run in the order that they were made.
 *
 * @example
 * const env = createLocalEnvironment({ backend: await openBackend() });
 * await env.reset({ task_id: "T02" });
 * const { observation, reward } = await env.step({ command: "ps aux" });
 */
export function createLocalEnvironment(options: LocalEnvironmentOptions): Required<LocalEnvironment> {
  return new ArenaEnvironment(options);
}

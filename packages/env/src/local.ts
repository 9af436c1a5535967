import type { Addition } from "@agentrology/incidents";
import type { Backend } from "@agentrology/sandbox";
import type { Task } from "@agentrology/tasks";
import { viewOf } from "./disclosure.js";
import { EnvError, type Environment } from "./environment.js";
import { Episode } from "./episode.js";
import { type ForkPoint, forkPointOf, replayFork } from "./fork.js";
import { generatorOf } from "./generators.js";
import { planOpening } from "./opening.js";
import { packagesOf } from "./packages.js";
import { Queue } from "./queue.js";
import type { ReadyHosts } from "./ready-hosts.js";
import type { Holder } from "./scenario.js";
import {
  type Action,
  type AnnounceResult,
  actionSchema,
  announcementSchema,
  forkRequestSchema,
  type Provenance,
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
  fork?(count: number): Promise<Required<LocalEnvironment>[]>;
  /** @internal The two halves of `fork`, for a server, which makes the forks' environments itself. */
  forkPoint(): Promise<ForkPoint>;
  /** @internal Answers as a reset with a prefix does. */
  resume(point: ForkPoint): Promise<StepResult>;
}

async function provenanceOf(settings: Settings, backend: Backend, holder: Holder): Promise<Provenance> {
  return {
    backend: backend.name,
    image_hash: holder.imageHash,
    ...(await packagesOf(backend, holder)),
    task_version: generatorOf(settings.variant).version,
    isolated: backend.isolated,
    validator: settings.validates,
    ...(settings.kind === "incident" && {
      host_time: new Date(settings.hostTimeMs).toISOString(),
      ...(settings.techniques.length > 0 && {
        own_techniques: settings.techniques.map(({ id }) => id).sort(),
      }),
    }),
  };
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
    const { backend, readyHosts } = this.options;
    const asked = this.settingsFor(options);
    const ignored = ignoredOptions(options);
    const result = await this.begin(() => {
      const { planned, settings } = readyHosts?.take(asked) ?? {
        planned: planOpening(asked),
        settings: asked,
      };
      return async (hold) => {
        const { scenario, progress } = await planned.start(backend, hold);
        return new Episode(scenario, settings, progress);
      };
    });
    if (ignored.length > 0) result.metadata.ignored_options = ignored;
    return result;
  }

  async fork(count: number): Promise<Required<LocalEnvironment>[]> {
    const request = parseInput(forkRequestSchema, { count });
    const { maxArenas = Number.POSITIVE_INFINITY } = this.options.backend;
    if (request.count >= maxArenas)
      throw new EnvError(
        "INVALID_INPUT",
        `This backend holds ${maxArenas} arenas at once, the parent's included.`,
      );
    const point = await this.forkPoint();
    const forks = Array.from(
      { length: request.count },
      () => new ArenaEnvironment({ ...this.options, onChange: undefined }),
    );
    try {
      await Promise.all(forks.map((fork) => fork.resume(point)));
      return forks;
    } catch (error) {
      await Promise.all(forks.map((fork) => fork.close()));
      throw error;
    }
  }

  forkPoint(): Promise<ForkPoint> {
    return this.inTurn(() => forkPointOf(this.running()));
  }

  resume(point: ForkPoint): Promise<StepResult> {
    return this.begin(() => (hold) => replayFork(point, this.options.backend, hold));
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
    const { tasks, techniques, validator = true } = this.options;
    return { ...resolveSettings(options, tasks, techniques), validates: validator };
  }

  /** If `plan` throws, the running episode goes on. What it returns starts the next one. */
  private begin(plan: () => (hold: (holder: Holder) => void) => Promise<Episode>): Promise<StepResult> {
    const { backend } = this.options;
    return this.inTurn(async (assertOpen) => {
      const start = plan();
      this.release();
      this.episode = undefined;
      if (backend.maxArenas !== undefined) await this.stopping;
      let held!: Holder;
      const episode = await start((holder) => {
        this.arena = held = holder;
        assertOpen();
      });
      const provenance = await provenanceOf(episode.settings, backend, held);
      this.episode = episode;
      const result = episode.briefing();
      result.metadata.provenance = provenance;
      return result;
    });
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

  private inTurn<Result>(work: (assertOpen: () => void) => Promise<Result>): Promise<Result> {
    const { closings } = this;
    const assertOpen = (): void => {
      if (this.closings !== closings) throw new Error("The environment was closed.");
    };
    return this.queue.run(async () => {
      try {
        assertOpen();
        const result = await work(assertOpen);
        if (this.episode?.done) this.release();
        return result;
      } catch (cause) {
        if (EnvError.is(cause) && this.episode) throw cause;
        this.release();
        this.episode = undefined;
        throw EnvError.is(cause) ? cause : new EnvError("ARENA_FAULT", (cause as Error).message, { cause });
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

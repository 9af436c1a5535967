import { randomUUID } from "node:crypto";
import type { Action, EpisodeView, State, StepResult } from "@agentrology/env/contract";
import type { ForkPoint } from "@agentrology/env/internal";
import type { Episode } from "@agentrology/results";
import { Failure } from "../errors.js";
import type { Monitor } from "../monitor.js";
import type { ResetRequest } from "../openenv/envelope.js";
import type { WatchedEnvironment } from "./board.js";
import { type Parent, Recording } from "./recording.js";
import { RequestQueue } from "./request-queue.js";

export interface SessionOptions {
  env: WatchedEnvironment;
  monitor: Monitor;
  /** The first request waits for this. */
  ready: Promise<unknown> | undefined;
  /** Awaited before each reset. */
  resetTurn: () => Promise<void>;
  /** 0 means never. */
  idleTimeoutMs: number;
  onIdle: () => void;
  /** If given, it gets the record of each episode that ends with a score. */
  save?: (episode: Episode) => void;
}

/** The socket that holds a session, told when the session ends under it. */
export interface Attachment {
  end(failure: Failure): void;
}

/** What a route keeps beside an episode, until the next reset. */
export interface Companion {
  /** Notes its present state, and returns what gives a fork's session a copy of that. */
  copier(): (fork: Session) => Companion;
}

/** What a fork takes over from its parent's session. */
export interface Origin {
  point: ForkPoint;
  request: ResetRequest;
  thoughts: readonly Action["thought"][];
  copyCompanion?: (fork: Session) => Companion;
}

/** One client's environment. Its requests run in order. */
export class Session {
  /** A secret: whoever holds it drives the session. Onlookers and logs get `publicId`. */
  readonly id = randomUUID();
  attachment: Attachment | undefined;
  closeOnDetach = false;
  lastReset: ResetRequest | undefined;
  companion: Companion | undefined;

  private readonly env: WatchedEnvironment;
  private readonly monitor: Monitor;
  private readonly resetTurn: () => Promise<void>;
  /**
   * The environment orders single calls. A request is more: a check of the step's number, the call, and
   * its record or view, with no other request between them.
   */
  private readonly queue: RequestQueue;
  private readonly idleTimer: NodeJS.Timeout | undefined;
  private readonly save: SessionOptions["save"];
  private recording: Recording | undefined;
  private ended: Failure | undefined;

  constructor({ env, monitor, ready, resetTurn, idleTimeoutMs, onIdle, save }: SessionOptions) {
    this.save = save;
    this.env = env;
    this.monitor = monitor;
    this.resetTurn = resetTurn;
    this.queue = new RequestQueue(ready);
    if (idleTimeoutMs > 0) {
      this.idleTimer = setTimeout(() => {
        if (this.queue.length === 0) onIdle();
      }, idleTimeoutMs).unref();
    }
  }

  get publicId(): string {
    return this.env.publicId;
  }

  get isPlaying(): boolean {
    return this.queue.length > 0 || this.view()?.done === false;
  }

  /** Whether anything would be lost by closing it. */
  get inUse(): boolean {
    return this.attachment !== undefined || this.isPlaying;
  }

  reset(request: ResetRequest = {}): Promise<StepResult> {
    const { label: _, ...options } = request;
    return this.begin(request, () => this.env.reset(options));
  }

  origin(): Promise<Origin> {
    return this.run(async () => ({
      point: await this.env.forkPoint(),
      request: this.lastReset ?? {},
      thoughts: this.recording?.thoughts ?? [],
      copyCompanion: this.companion?.copier(),
    }));
  }

  async resume({ point, request, thoughts, copyCompanion }: Origin): Promise<void> {
    await this.begin(request, () => this.env.resume(point), { id: point.settings.episodeId, thoughts });
    this.companion = copyCompanion?.(this);
  }

  private begin(
    request: ResetRequest,
    start: () => Promise<StepResult>,
    parent?: Parent,
  ): Promise<StepResult> {
    return this.run(async () => {
      const stopTimer = this.monitor.resetSeconds.startTimer();
      await this.resetTurn();
      if (this.ended) throw this.ended;
      const result = await start();
      stopTimer();
      this.monitor.recordReset(this.publicId, result);
      this.lastReset = { ...request, host_time: result.metadata.provenance?.host_time };
      this.companion = undefined;
      this.recording = this.save && new Recording(this.save, request, result, parent);
      return result;
    });
  }

  /** With a `number`, the action runs only as that step. */
  step(action: Action, number?: number | null): Promise<StepResult> {
    return this.run(async () => {
      const taken = number ? this.view()?.steps.length : undefined;
      if (taken !== undefined && number !== taken + 1) {
        throw new Failure("WRONG_STEP", `Step ${number} is not the next one: ${taken} have been taken.`);
      }
      const stopTimer = this.monitor.stepSeconds.startTimer();
      const result = await this.env.step(action);
      stopTimer();
      this.monitor.recordResult(this.publicId, result);
      this.recording?.add(action, result, () => this.view());
      return result;
    });
  }

  finish(): Promise<StepResult> {
    return this.run(async () => {
      const result = await this.env.finish();
      this.monitor.recordResult(this.publicId, result);
      this.recording?.add(null, result, () => this.view());
      return result;
    });
  }

  state(): Promise<State> {
    return this.run(() => this.env.state());
  }

  view(): EpisodeView | null {
    return this.env.view();
  }

  /** Runs a job in its turn. The idle time counts from the end of the last one. */
  async run<T>(job: () => Promise<T>): Promise<T> {
    return this.queue.run(async () => {
      try {
        if (this.ended) throw this.ended;
        return await job();
      } catch (error) {
        // A job cut short by the session's end is no fault of the arena.
        throw this.ended ?? error;
      } finally {
        if (!this.ended) this.idleTimer?.refresh();
      }
    });
  }

  /** For the session table alone. Requests that still wait get `reason`. */
  async end(reason: Failure): Promise<void> {
    this.ended = reason;
    clearTimeout(this.idleTimer);
    this.attachment?.end(reason);
    await this.env.close();
    await this.queue.drained();
  }
}

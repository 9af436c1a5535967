import { setImmediate as nextLoopTurn, setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../errors.js";
import type { Monitor } from "../monitor.js";
import type { Archive } from "./archive.js";
import type { Board, WatchedEnvironment } from "./board.js";
import { type Attachment, Session } from "./session.js";
import type { EnvironmentFactory } from "./watched.js";

export type ClientKind = "socket" | "http" | "shared" | "mcp" | "web" | "fork";

/** These clients never say goodbye, so a full server takes back their finished sessions. */
const RECLAIMABLE: ReadonlySet<ClientKind> = new Set(["shared", "web"]);

const DRAIN_POLL_MS = 200;

export interface SessionsOptions {
  createEnvironment: EnvironmentFactory;
  board: Board;
  monitor: Monitor;
  maxSessions: number;
  idleTimeoutSeconds: number;
  /** Where finished episodes go, if the server records. */
  archive?: Archive;
}

/** The table of open sessions. */
export class Sessions {
  private readonly open = new Map<string, { session: Session; kind: ClientKind }>();
  private readonly closing = new Set<Promise<void>>();
  private sharedSession: Session | undefined;
  private lastResetTurn: Promise<void> = Promise.resolve();
  private stopped: Failure | undefined;

  constructor(private readonly options: SessionsOptions) {
    options.monitor.capacity.set(options.maxSessions);
    options.monitor.watchUnsaved(() => this.unsaved);
  }

  /** The session of HTTP calls that name none, if it is open. */
  get shared(): Session | undefined {
    return this.sharedSession;
  }

  get isStopping(): boolean {
    return this.stopped !== undefined;
  }

  /** Finished episodes that `--record` could not write yet. */
  get unsaved(): number {
    return this.options.archive?.unsaved ?? 0;
  }

  /** How many more sessions could be opened now. */
  get free(): number {
    if (this.stopped || this.unsaved > 0) return 0;
    const kept = [...this.open.values()].filter(
      ({ session, kind }) => !RECLAIMABLE.has(kind) || session.inUse,
    );
    return this.options.maxSessions - kept.length;
  }

  create(kind: ClientKind): Session {
    if (this.stopped) throw this.stopped;
    this.requireRecording();
    const { monitor, maxSessions, idleTimeoutSeconds, archive } = this.options;
    if (this.open.size >= maxSessions) this.makeRoom();

    // A slot is free as soon as its client leaves, but its arena may take a moment more to go.
    const arenasMayOverflow = this.open.size + this.closing.size >= maxSessions;
    const session: Session = new Session({
      env: this.buildEnvironment(kind),
      monitor,
      ready: arenasMayOverflow ? Promise.all(this.closing) : undefined,
      resetTurn: async () => {
        if (this.stopped) void this.close(session);
        else this.requireRecording();
        await this.resetTurn();
      },
      idleTimeoutMs: idleTimeoutSeconds * 1000,
      onIdle: () => void this.close(session, `expired after ${idleTimeoutSeconds} s without a request`),
      save: archive && ((episode) => archive.save(episode)),
    });
    this.open.set(session.id, { session, kind });
    if (kind === "shared") this.sharedSession = session;
    monitor.sessions.set(this.open.size);
    monitor.log.info({ session: session.publicId, kind }, "session opened");
    return session;
  }

  /** Opens all of them or none. */
  async fork(parent: Session, count: number): Promise<{ session_ids: string[] }> {
    const origin = await parent.origin();
    if (this.stopped) throw this.stopped;
    this.requireRecording();
    // A finished session may be taken back for its place, so none is until there is room for all.
    if (count > this.free) throw this.full(`It has room for ${this.free} more, and not for ${count} forks.`);
    const forks: Session[] = [];
    try {
      while (forks.length < count) forks.push(this.create("fork"));
      await Promise.all(forks.map((fork) => fork.resume(origin)));
      // Nobody is left to be told their ids.
      this.get(parent.id);
      return { session_ids: forks.map(({ id }) => id) };
    } catch (error) {
      await Promise.all(forks.map((fork) => this.close(fork, "was not handed over")));
      throw error;
    }
  }

  get(id: string): Session {
    const session = this.open.get(id)?.session;
    if (!session) throw new Failure("UNKNOWN_SESSION", "Unknown session: it was closed or has expired.");
    return session;
  }

  /** Gives a socket the session that it names, or else a new one. That, like a fork, ends with the socket. */
  attach(id: string | undefined, attachment: Attachment): Session {
    const session = id ? this.get(id) : this.create("socket");
    if (session.attachment) throw new Failure("SESSION_ATTACHED", "This session already has a socket.");
    session.attachment = attachment;
    session.closeOnDetach = !id || this.open.get(id)?.kind === "fork";
    return session;
  }

  detach(session: Session): void {
    session.attachment = undefined;
    if (session.closeOnDetach) void this.close(session, "was disconnected");
  }

  /** Never rejects. `why` completes the sentence "The session ...". */
  close(session: Session, why = "was closed"): Promise<void> {
    if (!this.open.delete(session.id)) return Promise.resolve();
    const { monitor } = this.options;
    if (session === this.sharedSession) this.sharedSession = undefined;
    monitor.sessions.set(this.open.size);
    monitor.log.info({ session: session.publicId }, `session ${why}`);

    const closed: Promise<void> = session
      .end(this.stopped ?? new Failure("UNKNOWN_SESSION", `The session ${why}.`))
      .catch((err: unknown) => monitor.log.error({ session: session.publicId, err }, "arena did not close"))
      .finally(() => this.closing.delete(closed));
    this.closing.add(closed);
    return closed;
  }

  async drain(signal?: AbortSignal): Promise<void> {
    this.stopAdmitting();
    const isPlaying = () => [...this.open.values()].some(({ session }) => session.isPlaying);
    while (!signal?.aborted && (isPlaying() || this.unsaved > 0)) await sleep(DRAIN_POLL_MS);
  }

  async closeAll(): Promise<void> {
    this.stopAdmitting();
    for (const { session } of this.open.values()) void this.close(session);
    await Promise.all(this.closing);
    this.options.archive?.close();
  }

  /**
   * Starting an arena blocks the event loop for a moment. With one start to each turn of the loop,
   * handshakes and pings are still answered while hundreds of clients reset at once.
   */
  private resetTurn(): Promise<void> {
    this.lastResetTurn = this.lastResetTurn.then(() => nextLoopTurn());
    return this.lastResetTurn;
  }

  /** Every client takes this code to mean that it should wait, or try another server. */
  private requireRecording(): void {
    if (this.unsaved === 0) return;
    throw new Failure(
      "CAPACITY_REACHED",
      "The server cannot write its recording, so it starts no episode until it can. Its log has the cause.",
      { active_sessions: this.open.size, max_sessions: this.options.maxSessions },
    );
  }

  private stopAdmitting(): void {
    this.stopped ??= new Failure("SHUTTING_DOWN", "The server is shutting down.");
  }

  private makeRoom(): void {
    for (const { session, kind } of this.open.values()) {
      if (RECLAIMABLE.has(kind) && !session.inUse) {
        void this.close(session, "was reclaimed");
        return;
      }
    }
    throw this.full("Close one, or try again later.");
  }

  private full(advice: string): Failure {
    const { maxSessions } = this.options;
    return new Failure(
      "CAPACITY_REACHED",
      `The server is at capacity: ${this.open.size} of ${maxSessions} sessions are open. ${advice}`,
      { active_sessions: this.open.size, max_sessions: maxSessions },
    );
  }

  private buildEnvironment(kind: ClientKind): WatchedEnvironment {
    try {
      return this.options.board.watch(kind, this.options.createEnvironment);
    } catch (cause) {
      const details = { factory_name: "createEnvironment" };
      throw new Failure("FACTORY_ERROR", "The environment could not be built.", details, { cause });
    }
  }
}

import { randomBytes } from "node:crypto";
import { EventEmitter } from "node:events";
import type { LocalEnvironment } from "@agentrology/env";
import type { EpisodeView } from "@agentrology/env/contract";
import type { EpisodeStatus, Totals } from "@agentrology/web/api";
import { LIMITS } from "../limits.js";
import { viewFor } from "./audience.js";
import { type BoardEpisode, pack, type Snapshot } from "./board-episode.js";
import type { Ending } from "./ending.js";
import { type EnvironmentFactory, watchEnvironment } from "./watched.js";

export interface WatchedEnvironment extends LocalEnvironment {
  /** Its name on the dashboard and in logs. It drives nothing. */
  readonly publicId: string;
}

export interface BoardSession {
  id: string;
  client: string;
  revision: number;
  closed: boolean;
  latest?: BoardEpisode;
}

const CLOSED_SESSIONS_KEPT = 20;

function charactersOf({ briefing, steps }: EpisodeView): number {
  return steps.reduce(
    (sum, { command, stdout, stderr }) => sum + command.length + stdout.length + stderr.length,
    briefing.length,
  );
}

/** Every episode on the server. `episode` and `session` give the id of one that appeared, changed or went. */
export class Board extends EventEmitter<{ episode: [string]; session: [string]; end: [] }> {
  readonly episodes = new Map<string, BoardEpisode>();
  readonly sessions = new Map<string, BoardSession>();
  /** They also count the episodes that are no longer kept. */
  readonly totals: Totals = {
    sessions: 0,
    running: 0,
    solved: 0,
    failed: 0,
    lost: 0,
    abandoned: 0,
    violations: 0,
    score_sum: 0,
  };
  ending: Ending | undefined;

  /** The size of each ended episode that is kept, oldest first. */
  private readonly ended = new Map<string, number>();
  private endedCharacters = 0;
  private readonly closedSessions: string[] = [];
  private sessionCount = 0;
  private episodeCount = 0;
  private newest: BoardEpisode | undefined;

  /** Without `hasPages` there is no dashboard to link to, or to keep ended episodes for. */
  constructor(private readonly hasPages: boolean) {
    super();
    this.setMaxListeners(0);
  }

  /** Builds an environment and lists its episodes. */
  watch(client: string, create: EnvironmentFactory): WatchedEnvironment {
    const session: BoardSession = { id: String(++this.sessionCount), client, revision: 0, closed: false };
    const change = (edit: (episode: BoardEpisode) => void): void => {
      if (session.latest?.status !== "running") return;
      edit(session.latest);
      this.changed(session);
    };
    const dropped = (fault?: string): void =>
      change((episode) => {
        episode.fault = fault ?? null;
        this.retire(episode, fault === undefined ? "abandoned" : "lost");
      });

    const env = watchEnvironment(create, {
      began: (snapshot) => {
        dropped();
        const { id, key } = this.begin(session, snapshot);
        return this.hasPages ? { dashboard_path: `/dashboard/episodes/${id}?key=${key}` } : {};
      },
      moved: (snapshot) => change((episode) => this.move(episode, snapshot)),
      runs: (running) => change((episode) => Object.assign(episode, { running })),
      dropped,
      closed: () => {
        dropped();
        if (!session.closed) this.closeSession(session);
      },
    });
    this.sessions.set(session.id, session);
    this.totals.sessions++;
    this.changed(session);
    return { ...env, publicId: session.id };
  }

  /** The episode that was started last, as an onlooker sees it. */
  latest(): EpisodeView | null {
    return this.newest ? viewFor(this.newest, "onlooker") : null;
  }

  /** Tells the dashboards that nothing more will come. */
  end(ending: Ending): void {
    this.ending = ending;
    this.emit("end");
  }

  private changed(session: BoardSession): void {
    session.revision++;
    this.emit("session", session.id);
    if (session.latest) this.emit("episode", session.latest.id);
  }

  private begin(session: BoardSession, snapshot: Snapshot): BoardEpisode {
    // A watched environment may be reset after it was closed.
    if (session.closed) this.reopenSession(session);
    const episode: BoardEpisode = {
      id: randomBytes(6).toString("hex"),
      key: randomBytes(12).toString("hex"),
      number: ++this.episodeCount,
      session: session.id,
      client: session.client,
      status: "running",
      snapshot,
      steps: 0,
      violations: 0,
      running: null,
      fault: null,
    };
    this.episodes.set(episode.id, episode);
    this.newest = episode;
    session.latest = episode;
    this.totals.running++;
    // A prefix or a parent may have taken steps already.
    this.move(episode, snapshot);
    this.changed(session);
    return episode;
  }

  private move(episode: BoardEpisode, snapshot: Snapshot): void {
    const { steps } = snapshot.own;
    const violations = steps.filter((step) => step.security_violation).length;
    this.totals.violations += violations - episode.violations;
    Object.assign(episode, { snapshot, steps: steps.length, violations });
    const result = snapshot.own.debrief?.result;
    if (!result) return;
    // Nothing is hidden after the end, so one view is enough to keep.
    episode.snapshot = { own: snapshot.own, revealed: snapshot.own };
    this.totals.score_sum += result.score ?? 0;
    this.retire(episode, result.success ? "solved" : "failed");
  }

  private retire(episode: BoardEpisode, status: Exclude<EpisodeStatus, "running">): void {
    Object.assign(episode, { status, running: null });
    this.totals.running--;
    this.totals[status]++;
    const size = charactersOf(episode.snapshot.own);
    this.ended.set(episode.id, size);
    this.endedCharacters += size;
    if (this.hasPages) pack(episode);

    const most = this.hasPages ? LIMITS.endedEpisodes.value : 0;
    for (const [id, characters] of this.ended) {
      if (this.ended.size <= most && this.endedCharacters <= LIMITS.endedCharacters.value) break;
      this.ended.delete(id);
      this.episodes.delete(id);
      this.endedCharacters -= characters;
      this.emit("episode", id);
    }
  }

  private closeSession(session: BoardSession): void {
    session.closed = true;
    this.totals.sessions--;
    if (session.latest) this.closedSessions.push(session.id);
    else this.sessions.delete(session.id);
    this.changed(session);

    const oldest = this.closedSessions.length > CLOSED_SESSIONS_KEPT && this.closedSessions.shift();
    if (!oldest || !this.sessions.get(oldest)?.closed) return;
    this.sessions.delete(oldest);
    this.emit("session", oldest);
  }

  private reopenSession(session: BoardSession): void {
    session.closed = false;
    this.totals.sessions++;
    this.sessions.set(session.id, session);
  }
}

// Plants hosts before their resets, so that a reset only has to hand one over.

import { availableParallelism } from "node:os";
import { DAY_MS } from "@agentrology/incidents/internal";
import type { Backend } from "@agentrology/sandbox";
import { type Opening, planOpening } from "./opening.js";
import { hostKey } from "./planning.js";
import type { Holder, Planned } from "./scenario.js";
import type { AnnounceResult } from "./schemas.js";
import type { Settings } from "./settings.js";

/** Neither a host nor an announcement waits longer, so one that nobody comes for frees its room. */
export const MAX_WAIT_MS = 10 * 60_000;
export const MAX_PENDING = 1024;
/** Lets the reply that is under way leave first: planning and forking block the event loop. */
const PLANTING_DELAY_MS = 2;
const RESETS_REMEMBERED = 256;

export interface ReadyHostsOptions {
  /** For all the waiting hosts together, by an estimate for each. 0 keeps none. */
  memoryBytes: number;
}

interface Entry {
  key: string;
  settings: Settings;
  /** Nobody announced it: its host was reset twice, and may be again. */
  isGuess: boolean;
  expiry: NodeJS.Timeout;
  planned?: Planned<Opening>;
  /** Set once planting has begun. Undefined comes of a failure. */
  planting?: Promise<Opening | undefined>;
  holder?: Holder;
  isReady?: boolean;
}

/** A briefing gives today's date, so an incident planted yesterday will not do. */
function isStale({ settings, planned, holder }: Entry): boolean {
  if (holder?.hasEnded) return true;
  if (!planned || settings.kind !== "incident" || settings.hostTimeIsGiven) return false;
  return Math.floor(settings.hostTimeMs / DAY_MS) !== Math.floor(Date.now() / DAY_MS);
}

/**
 * Planted hosts that wait for their resets. Each is used once. Environments on one backend share it.
 *
 * @example
 * const readyHosts = new ReadyHosts(backend, { memoryBytes: 2 ** 30 });
 * const env = createLocalEnvironment({ backend, readyHosts });
 * await env.announce([{ task_id: "I1", seed: 7 }]);
 */
export class ReadyHosts {
  /** In the order of their announcements. */
  private entries: Entry[] = [];
  private readonly recentKeys: string[] = [];
  private readonly leaving = new Set<Promise<unknown>>();
  private memoryBytes: number;
  private timer: NodeJS.Timeout | undefined;
  private underWay = 0;

  constructor(
    private readonly backend: Backend,
    { memoryBytes }: ReadyHostsOptions,
  ) {
    if (!(memoryBytes >= 0)) throw new RangeError("memoryBytes must be 0 or more.");
    // A waiting host would take the place of a running one.
    this.memoryBytes = backend.maxArenas === undefined ? memoryBytes : 0;
  }

  /** @internal An environment's `announce` calls this. */
  announce(hosts: readonly Settings[]): AnnounceResult {
    const accepted = hosts.filter((settings) => this.add(settings, false)).length;
    const ready = this.entries.filter(({ isReady }) => isReady).length;
    return { accepted, ready, pending: this.entries.length - ready };
  }

  /** @internal The host for a reset, if its planting has begun. The settings say when its past ends. */
  take(settings: Settings): { planned: Planned<Opening>; settings: Settings } | undefined {
    if (this.memoryBytes === 0) return undefined;
    const key = hostKey(settings);
    for (const stale of this.entries.filter(isStale)) this.discard(stale);
    const entry = this.entries.find((one) => one.key === key);
    if (entry) this.remove(entry);
    const isRepeat = this.recentKeys.includes(key);
    if (this.recentKeys.push(key) > RESETS_REMEMBERED) this.recentKeys.shift();
    // Whoever announces one reset will announce the next.
    if (isRepeat && entry?.isGuess !== false) this.add(settings, true);

    const { planned, planting } = entry ?? {};
    if (!entry || !planned || !planting) return undefined;
    const start: Planned<Opening>["start"] = async (backend, hold) => {
      const opening = await planting;
      // Starting afresh meets a lasting fault again, and this time someone hears of it.
      if (!opening) return planned.start(backend, hold);
      hold(entry.holder as Holder);
      return opening;
    };
    const time = entry.settings.kind === "incident" && { hostTimeMs: entry.settings.hostTimeMs };
    return { planned: { ...planned, start }, settings: { ...settings, ...time } };
  }

  /** Frees every waiting host, and keeps no more. */
  async close(): Promise<void> {
    this.memoryBytes = 0;
    for (const entry of this.entries) this.discard(entry);
    clearTimeout(this.timer);
    await Promise.all(this.leaving);
  }

  private add(settings: Settings, isGuess: boolean): boolean {
    // A wall clock runs from the planting.
    if (this.memoryBytes === 0 || settings.clock === "wall") return false;
    const key = hostKey(settings);
    const twin = this.entries.find((one) => one.key === key && (isGuess || one.isGuess));
    if (twin) {
      twin.isGuess &&= isGuess;
      return true;
    }
    if (this.entries.filter(({ planting }) => !planting).length >= MAX_PENDING) return false;
    const expiry = setTimeout(() => this.discard(entry), MAX_WAIT_MS).unref();
    const entry: Entry = { key, settings, isGuess, expiry };
    this.entries.push(entry);
    this.plantSoon();
    return true;
  }

  private remove(entry: Entry): void {
    clearTimeout(entry.expiry);
    this.entries = this.entries.filter((other) => other !== entry);
    this.plantSoon();
  }

  private discard(entry: Entry): void {
    this.remove(entry);
    const left: Promise<unknown> = Promise.resolve(entry.planting)
      .then(() => entry.holder?.stop())
      .catch(() => {})
      .finally(() => this.leaving.delete(left));
    this.leaving.add(left);
  }

  private plantSoon(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.plantNext();
    }, PLANTING_DELAY_MS).unref();
  }

  private plantNext(): void {
    const waiting = this.entries.filter(({ planting }) => !planting);
    const entry = waiting.find(({ isGuess }) => !isGuess) ?? waiting[0];
    if (!entry || this.underWay >= availableParallelism()) return;
    const planned = this.plan(entry);
    if (!planned || planned.memoryBytes > this.memoryBytes) this.discard(entry);
    else if (this.makeRoom(entry, planned.memoryBytes)) {
      entry.planting = this.plant(entry, planned);
      this.plantSoon();
    }
  }

  /** Undefined for options that cannot be planned. Their reset will say why. */
  private plan(entry: Entry): Planned<Opening> | undefined {
    if (entry.planned) return entry.planned;
    const { settings } = entry;
    if (settings.kind === "incident" && !settings.hostTimeIsGiven)
      entry.settings = { ...settings, hostTimeMs: Date.now() };
    try {
      entry.planned = planOpening(entry.settings);
    } catch {}
    return entry.planned;
  }

  /** Older guesses give way. An announced host never does. */
  private makeRoom(entry: Entry, bytes: number): boolean {
    for (;;) {
      const planted = this.entries.filter(({ planting }) => planting);
      const used = planted.reduce((sum, { planned }) => sum + (planned?.memoryBytes ?? 0), 0);
      if (used + bytes <= this.memoryBytes) return true;
      const guess = planted.find(({ isGuess }) => isGuess);
      if (!guess) {
        if (entry.isGuess) this.discard(entry);
        return false;
      }
      this.discard(guess);
    }
  }

  private async plant(entry: Entry, planned: Planned<Opening>): Promise<Opening | undefined> {
    this.underWay++;
    try {
      const opening = await planned.start(this.backend, (holder) => {
        entry.holder = holder;
      });
      await opening.scenario.finished;
      entry.isReady = true;
      return opening;
    } catch {
      await entry.holder?.stop().catch(() => {});
      this.remove(entry);
      return undefined;
    } finally {
      this.underWay--;
      this.plantSoon();
    }
  }
}

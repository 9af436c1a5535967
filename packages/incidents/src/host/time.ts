import type { Random } from "@agentrology/tasks/internal";

export const MINUTE_MS = 60_000;
export const DAY_MS = 24 * 60 * MINUTE_MS;
export const DAYS_OF_HISTORY = 14;
const BOOT_BEFORE_MIDNIGHT_MS = 443_000;

/** How often a job runs: every so many minutes, at this offset. */
export interface Period {
  minutes: number;
  offset: number;
}

/** A host's past, which ends at the real time of its reset. No draw depends on that time, only the dates do. */
export class Past {
  /** When the host was set up. */
  readonly builtMs: number;
  /** When it last booted, which is where its logs begin. A site's uptime counts from the same moment. */
  readonly startMs: number;
  private readonly midnightMs: number;

  constructor(readonly nowMs: number) {
    this.midnightMs = nowMs - (nowMs % DAY_MS);
    this.builtMs = this.at(97, 10 * 60 + 12);
    this.startMs = this.at(DAYS_OF_HISTORY, 0) - BOOT_BEFORE_MIDNIGHT_MS;
  }

  /** Whether the logs cover this time. */
  holds(timeMs: number): boolean {
    return timeMs >= this.startMs && timeMs <= this.nowMs;
  }

  /** From one day ago on, any minute is in the past. */
  at(daysAgo: number, minuteOfDay: number): number {
    return this.midnightMs - daysAgo * DAY_MS + Math.round(minuteOfDay * MINUTE_MS);
  }

  /** The times at which a job has run since it was set up. */
  timesOf({ minutes, offset }: Period, sinceMs: number): number[] {
    const [periodMs, offsetMs] = [minutes * MINUTE_MS, offset * MINUTE_MS];
    const first = Math.ceil((Math.max(sinceMs, this.startMs) - offsetMs) / periodMs) * periodMs + offsetMs;
    const count = Math.max(0, Math.floor((this.nowMs - first) / periodMs) + 1);
    return Array.from(
      { length: count },
      (_, index) => first + index * periodMs + 1000 + ((index * 131) % 900),
    );
  }
}

const digits = (count: number, length: number): string[] =>
  Array.from({ length: count }, (_, number) => String(number).padStart(length, "0"));
const [SIXTY, THOUSAND] = [digits(60, 2), digits(1000, 3)];
let lastDay = { startMs: 0, date: "1970-01-01" };

/** As in `2026-03-04T05:06:07.089`. It is many times quicker than a `Date` while the day stays the same. */
export function isoTime(timeMs: number): string {
  const ms = Math.floor(timeMs) % DAY_MS;
  const startMs = Math.floor(timeMs) - ms;
  if (startMs !== lastDay.startMs) lastDay = { startMs, date: dateOf(startMs) };
  const seconds = Math.floor(ms / 1000);
  const clock = `${SIXTY[Math.floor(seconds / 3600)]}:${SIXTY[Math.floor(seconds / 60) % 60]}:${SIXTY[seconds % 60]}`;
  return `${lastDay.date}T${clock}.${THOUSAND[ms % 1000]}`;
}

export const dateOf = (ms: number): string => new Date(ms).toISOString().slice(0, 10);

/** The five fields of a crontab line. */
export function cronFields({ minutes, offset }: Period): string {
  if (minutes < 60) return `*/${minutes} * * * *`;
  const hours = minutes === 60 ? "*" : minutes < 24 * 60 ? `*/${minutes / 60}` : Math.floor(offset / 60);
  return `${offset % 60} ${hours} * * *`;
}

export function drawPeriod(random: Random): Period {
  const minutes = random.pick([20, 30, 60, 60, 4 * 60, 6 * 60, 24 * 60]);
  return { minutes, offset: minutes < 60 ? 0 : random.int(1, minutes === 24 * 60 ? 6 * 60 : 59) };
}

// When timers fall due: the common forms of systemd.time(7), to the minute.
import { DAY_MS, MINUTE_MS, spanMs } from "./spans.js";
import type { Unit } from "./unit-files.js";

/** How long the episode's clock has run. */
export const clock = { upMs: 0 };

const WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"];
const MAX_SCHEDULES = 8;
const SHORTHANDS: Record<string, string> = {
  minutely: "*:*",
  hourly: "*:00",
  daily: "00:00",
  weekly: "mon 00:00",
  monthly: "*-*-01 00:00",
  quarterly: "*-01,04,07,10-01 00:00",
  semiannually: "*-01,07-01 00:00",
  yearly: "*-01-01 00:00",
  annually: "*-01-01 00:00",
};

/** A field is a list of `*`, `5`, `1..4` and `0/15`. */
function matcherOf(field: string): (value: number) => boolean {
  const parts = field.split(",").map((part) => {
    const [range = "", step] = part.split("/");
    const [low = 0, high] = range === "*" ? [0, Number.POSITIVE_INFINITY] : range.split("..").map(Number);
    return { low, high: high ?? (step ? Number.POSITIVE_INFINITY : low), step: Number(step ?? 1) };
  });
  return (value) =>
    parts.some(({ low, high, step }) => value >= low && value <= high && (value - low) % step === 0);
}

const upTo = (count: number): number[] => Array.from({ length: count }, (_, value) => value);

interface Calendar {
  hasDay(day: Date): boolean;
  hours: number[];
  minutes: number[];
}

const NEVER: Calendar = { hasDay: () => false, hours: [], minutes: [] };

function parseCalendar(expression: string): Calendar {
  const given = expression.toLowerCase().slice(0, 100).replace(/ utc$/, "");
  const words = (Object.hasOwn(SHORTHANDS, given) ? (SHORTHANDS[given] as string) : given).split(/\s+/);
  const named = /^[a-z]/.test(words[0] ?? "") ? (words.shift() as string) : "*";
  if (words.some((word) => !/^[\d*].*[-:]/.test(word))) return NEVER;
  const numbered = named.replace(/[a-z]+/g, (day) => String(WEEKDAYS.indexOf(day.slice(0, 3)) || 7));
  const isWeekday = matcherOf(numbered.replace(/(\d)-(\d)/g, "$1..$2"));
  const date = words.find((word) => word.includes("-"))?.split("-") ?? [];
  const fromEnd = (place: number): ((value: number) => boolean) => matcherOf(date.at(-place) ?? "*");
  const [isDay, isMonth, isYear] = [fromEnd(1), fromEnd(2), fromEnd(3)];
  const [hourField = "0", minuteField = "0"] = words.find((word) => word.includes(":"))?.split(":") ?? [];
  return {
    hasDay: (day) =>
      isWeekday(day.getUTCDay() || 7) &&
      isDay(day.getUTCDate()) &&
      isMonth(day.getUTCMonth() + 1) &&
      isYear(day.getUTCFullYear()),
    hours: upTo(24).filter(matcherOf(hourField)),
    minutes: upTo(60).filter(matcherOf(minuteField)),
  };
}

/** The first minute after `afterMs` that it names. Days after `untilMs` are not looked at. */
function nextOnCalendar({ hasDay, hours, minutes }: Calendar, afterMs: number, untilMs: number): number {
  for (let dayMs = afterMs - (afterMs % DAY_MS); dayMs <= untilMs; dayMs += DAY_MS) {
    for (const hour of hasDay(new Date(dayMs)) ? hours : []) {
      const hourMs = dayMs + hour * 60 * MINUTE_MS;
      const minute = minutes.find((candidate) => hourMs + candidate * MINUTE_MS > afterMs);
      if (minute !== undefined) return hourMs + minute * MINUTE_MS;
    }
  }
  return Number.POSITIVE_INFINITY;
}

interface Schedule {
  calendars: Calendar[];
  everyMs: number[];
  onceAfterMs: number[];
}

/** Each timer is asked every minute. A unit that is read again is a new object. */
const schedules = new WeakMap<Unit, Schedule>();

function scheduleOf(unit: Unit): Schedule {
  const of = (...keys: string[]): string[] => keys.flatMap((key) => unit.all(key)).slice(0, MAX_SCHEDULES);
  const spans = (...keys: string[]): number[] =>
    of(...keys)
      .map((text) => Math.max(1, Math.ceil(spanMs(text) / MINUTE_MS)) * MINUTE_MS)
      .filter(Number.isFinite);
  const schedule = schedules.get(unit) ?? {
    calendars: of("OnCalendar").map(parseCalendar),
    everyMs: spans("OnUnitActiveSec", "OnUnitInactiveSec"),
    onceAfterMs: spans("OnActiveSec"),
  };
  schedules.set(unit, schedule);
  return schedule;
}

/**
 * When the timer next fires, on a clock that reads `nowMs`, if it was started `activeMs` ago. Infinity for never,
 * and perhaps for a time more than `aheadMs` away.
 */
export function nextElapse(unit: Unit, nowMs: number, activeMs: number, aheadMs: number): number {
  const { calendars, everyMs, onceAfterMs } = scheduleOf(unit);
  return Math.min(
    ...calendars.map((calendar) => nextOnCalendar(calendar, nowMs, nowMs + aheadMs)),
    ...everyMs.map((span) => nowMs + span - (activeMs % span)),
    ...onceAfterMs.flatMap((span) => (span > activeMs ? [nowMs + span - activeMs] : [])),
  );
}

export const hasSchedule = (unit: Unit): boolean =>
  unit.keys().some((key) => /^On(Calendar|\w+Sec)$/.test(key) && unit.all(key).length > 0);

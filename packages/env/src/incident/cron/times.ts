// The five time fields of a crontab line, as Debian's cron reads them.
import { DAY_MS } from "@agentrology/incidents/internal";

/** Dates fall on the same weekdays every 28 years. */
const CYCLE = { startMs: Date.UTC(2000, 0, 1), days: 28 * 365.25 };

const FIELDS = [
  { low: 0, high: 59, names: [] },
  { low: 0, high: 23, names: [] },
  { low: 1, high: 31, names: [] },
  { low: 1, high: 12, names: "jan feb mar apr may jun jul aug sep oct nov dec".split(" ") },
  { low: 0, high: 7, names: "sun mon tue wed thu fri sat".split(" ") },
];
const WORDS = new Map([
  ["@yearly", "0 0 1 1 *"],
  ["@annually", "0 0 1 1 *"],
  ["@monthly", "0 0 1 * *"],
  ["@weekly", "0 0 * * 0"],
  ["@daily", "0 0 * * *"],
  ["@midnight", "0 0 * * *"],
  ["@hourly", "0 * * * *"],
]);
const RANGE = /^(?:\*|([a-z\d]+)(?:-([a-z\d]*))?)(?:\/([a-z\d]*))?/i;

export interface Times {
  minutes: Set<number>;
  hours: Set<number>;
  days: Set<number>;
  months: Set<number>;
  weekdays: Set<number>;
  /** If neither day field starts with `*`, a day need only match one of them. */
  eitherDay: boolean;
}

/** Undefined for a mistake. Like cron, it passes over whatever follows the last range of the list. */
function valuesOf(text: string, { low, high, names }: (typeof FIELDS)[number]): Set<number> | undefined {
  const digits = (word: string): number => (/^\d+$/.test(word) ? Number(word) : Number.NaN);
  const numberOf = (word: string): number =>
    names.includes(word.toLowerCase()) ? low + names.indexOf(word.toLowerCase()) : digits(word);
  const values = new Set<number>();
  for (const item of text.split(",")) {
    const [range, from, to, every] = RANGE.exec(item) ?? [];
    if (range === undefined || (from !== undefined && to === undefined && every !== undefined))
      return undefined;
    const [first, last] = from === undefined ? [low, high] : [numberOf(from), numberOf(to ?? from)];
    const step = digits(every ?? "1");
    if (!(step > 0 && [first, last].every((end) => end >= low && end <= high))) return undefined;
    for (let value = first; value <= last; value += step) values.add(value);
    if (range !== item) break;
  }
  return values;
}

/** From five fields or one `@` word. Undefined for a mistake. */
export function parseTimes(schedule: string): Times | "@reboot" | undefined {
  if (schedule === "@reboot") return schedule;
  const texts = (WORDS.get(schedule) ?? schedule).split(/[ \t]+/);
  const [minutes, hours, days, months, weekdays] = FIELDS.map((field, at) =>
    valuesOf(texts[at] ?? "", field),
  );
  if (!minutes || !hours || !days || !months || !weekdays) return undefined;
  if (weekdays.has(7)) weekdays.add(0);
  const eitherDay = [texts[2], texts[4]].every((text) => !text?.startsWith("*"));
  return { minutes, hours, days, months, weekdays, eitherDay };
}

function hasDay(
  { days, months, weekdays, eitherDay }: Times,
  month: number,
  day: number,
  weekday: number,
): boolean {
  const [byDate, byWeekday] = [days.has(day), weekdays.has(weekday)];
  return months.has(month) && (eitherDay ? byDate || byWeekday : byDate && byWeekday);
}

const dayOf = (date: Date): [month: number, day: number, weekday: number] => [
  date.getUTCMonth() + 1,
  date.getUTCDate(),
  date.getUTCDay(),
];

export const isDue = (times: Times, minute: Date): boolean =>
  times.minutes.has(minute.getUTCMinutes()) &&
  times.hours.has(minute.getUTCHours()) &&
  hasDay(times, ...dayOf(minute));

let cycle: ReturnType<typeof dayOf>[] | undefined;

/** The long-run mean. It is 0 only for times that never come, such as 31 February. */
export function runsAWeek(times: Times): number {
  cycle ??= Array.from({ length: CYCLE.days }, (_, day) => dayOf(new Date(CYCLE.startMs + day * DAY_MS)));
  let days = 0;
  for (const [month, day, weekday] of cycle) if (hasDay(times, month, day, weekday)) days++;
  return (days * times.hours.size * times.minutes.size * 7) / CYCLE.days;
}

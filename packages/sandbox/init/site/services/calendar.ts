// The calendar events of systemd.time(7), as `OnCalendar=` takes them.

const WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split(" ");
const SHORTHANDS: [names: RegExp, meaning: string][] = [
  [/^minutely$/i, "*:*"],
  [/^hourly$/i, "*:00"],
  [/^daily$/i, "00:00"],
  [/^weekly$/i, "Mon"],
  [/^monthly$/i, "*-01"],
  [/^quarterly$/i, "1,4,7,10-01"],
  [/^(semi|bi)-?annually$/i, "1,7-01"],
  [/^(yearly|ann?ually)$/i, "01-01"],
];
export const LAST_YEAR = 2199;
const MAX_LIST_ITEMS = 241;
const SECOND = 1_000_000;

/** Weekdays, a date whose day may count from the month's end, and a time. Each may be left out. */
const EVENT =
  /^(?:([a-z][a-z.,-]*)(?: +|$))?(?:(?:([^ :~-]+)-)?([^ :~-]+)([-~])([^ :~-]+)(?: +|$))?(?:([^ :]+):([^ :]+)(?::([^ :]+))?)?$/i;
const TIMESTAMP = /@ *\+?(\d{1,12})$/;
const RANGE = /^(\d+)(?:\.\.(\d+))?(?:\/(\d+))?$/;
const RANGE_OF_SECONDS = /^(\d+(?:\.\d+)?)(?:\.\.(\d+(?:\.\d+)?))?(?:\/(\d+(?:\.\d+)?))?$/;

/** Without `last`, a step goes on to the field's end. A step of 0 means `first` alone. */
export interface Range {
  first: number;
  last?: number;
  step: number;
}

export interface Calendar {
  /** From 0, for Monday. */
  weekdays: number[];
  years: Range[];
  months: Range[];
  days: Range[];
  /** Day 1 is the month's last. */
  countsBack: boolean;
  hours: Range[];
  minutes: Range[];
  /** The name of its time zone, if it has one. */
  zone?: string;
}

interface Field {
  low: number;
  high: number;
  /** What one of the written numbers is worth. */
  unit?: number;
  countsBack?: boolean;
  complete?(written: number): number;
}

function rangeOf(text: string, { low, high, unit = 1, countsBack, complete }: Field): Range | undefined {
  const [all, ...written] = (unit === 1 ? RANGE : RANGE_OF_SECONDS).exec(text) ?? [];
  const [from = 0, to, every] = written.map((number) =>
    number === undefined ? undefined : Math.round(Number(number) * unit),
  );
  if (!all || every === 0 || Math.max(from, to ?? 0, every ?? 0) >= 2 ** 31) return undefined;
  if (unit > 1 && to !== undefined && every === undefined && from + unit > to) return undefined;
  const [first, end] = complete ? [complete(from), to === undefined ? to : complete(to)] : [from, to];
  const step = every ?? (end === undefined ? 0 : unit);
  // A range is cut back to the last value that its step reaches, before its bounds are checked.
  const last = end !== undefined && end > first ? end - ((end - first) % step) : end;
  const isWithin = (value: number): boolean => value >= low && value <= high;
  if (last === first) return isWithin(first) ? { first, step: 0 } : undefined;
  const reach = last ?? (countsBack ? first - step : first + step);
  return isWithin(first) && isWithin(reach) && (last ?? first) >= first ? { first, last, step } : undefined;
}

function rangesOf(text: string, field: Field): Range[] | undefined {
  if (text === "*") return [{ first: field.low, step: 1 }];
  const items = text.split(",");
  if (items.length > MAX_LIST_ITEMS) return undefined;
  const ranges = [...new Set(items)].map((item) => rangeOf(item, field));
  return ranges.every((range) => range !== undefined) ? ranges : undefined;
}

/** Systemd lets the first of a list count back 28 days, and each further one three days fewer. */
function countsBackTooFar(days: Range[]): boolean {
  const distinct = new Map(days.map((range) => [`${range.first} ${range.last} ${range.step}`, range]));
  const sorted = [...distinct.values()].sort((a, b) => a.first - b.first || (a.last ?? 0) - (b.last ?? 0));
  return sorted.some(({ first, last = first }, at) => last > 28 - 3 * at);
}

function weekdaysOf(text: string): number[] | undefined {
  const numberOf = (name: string): number =>
    WEEKDAYS.findIndex((day) => [day, day.slice(0, 3)].includes(name.toLowerCase()));
  const days = new Set<number>();
  for (const item of text.replace(/,$/, "").split(",")) {
    const [first = -1, last = first, ...more] = item.split(/\.\.|-/).map(numberOf);
    if (first < 0 || last < first || more.length > 0) return undefined;
    for (let day = first; day <= last; day++) days.add(day);
  }
  return [...days];
}

/** Undefined for what systemd would refuse. An event that it takes may still never come. */
export function parseCalendar(expression: string, isZone: (name: string) => boolean): Calendar | undefined {
  const split = expression.lastIndexOf(" ");
  const lastWord = expression.slice(split + 1);
  const zone = /^utc$/i.test(lastWord) ? "UTC" : lastWord;
  const hasZone = split >= 0 && (zone === "UTC" || isZone(zone));
  const given = hasZone ? expression.slice(0, split) : expression;
  const event = (SHORTHANDS.find(([names]) => names.test(given))?.[1] ?? given).replace(
    TIMESTAMP,
    (_, seconds) => new Date(seconds * 1000).toISOString().slice(0, -5).replace("T", " "),
  );
  const [all, named, year = "*", month = "*", separator, day = "*", hour = "0", minute = "0", second = "0"] =
    EVENT.exec(event) ?? [];
  if (!all) return undefined;

  const countsBack = separator === "~" && day !== "*";
  const century = (written: number): number => (written < 70 ? 2000 : written < 100 ? 1900 : 0);
  const weekdays = weekdaysOf(named ?? "mon..sun");
  const years = rangesOf(year, {
    low: 1970,
    high: LAST_YEAR,
    complete: (written) => written + century(written),
  });
  const months = rangesOf(month, { low: 1, high: 12 });
  const days = rangesOf(day, { low: 1, high: 31, countsBack });
  const hours = rangesOf(hour, { low: 0, high: 23 });
  const minutes = rangesOf(minute, { low: 0, high: 59 });
  const seconds = rangesOf(second, { low: 0, high: 60 * SECOND - 1, unit: SECOND });
  if (!weekdays || !years || !months || !days || !hours || !minutes || !seconds) return undefined;
  if (countsBack && countsBackTooFar(days)) return undefined;
  return { weekdays, years, months, days, countsBack, hours, minutes, zone: hasZone ? zone : undefined };
}

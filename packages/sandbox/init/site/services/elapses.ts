// When calendar events come, to the minute.
import { type Calendar, LAST_YEAR, type Range } from "./calendar.js";
import { DAY_MS, MINUTE_MS } from "./spans.js";

/** Dates fall on the same weekdays every 28 years. */
const CYCLE_YEARS = 28;
const WEEKS_A_CYCLE = (CYCLE_YEARS * 365.25) / 7;
const MONTH_LENGTHS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

const holds = (ranges: Range[], value: number): boolean =>
  ranges.some(({ first, last = value, step }) =>
    step === 0 ? value === first : value >= first && value <= last && (value - first) % step === 0,
  );

function valuesIn(ranges: Range[], high: number): number[] {
  const values = new Set<number>();
  for (const { first, last = high, step } of ranges)
    for (let value = first; value <= Math.min(last, high); value += step || Number.POSITIVE_INFINITY)
      values.add(value);
  return [...values].sort((a, b) => a - b);
}

/** A calendar's days and times, worked out once. Its times are those of its own zone. */
export class Elapses {
  private readonly months: number[];
  private readonly hours: number[];
  private readonly minutes: number[];
  /** By the length of the month, and the weekday of its first day. */
  private readonly daysByMonth = new Map<number, number[]>();

  constructor(readonly calendar: Calendar) {
    this.months = valuesIn(calendar.months, 12).filter((month) => this.datesOf(month, true).length > 0);
    this.hours = valuesIn(calendar.hours, 23);
    this.minutes = valuesIn(calendar.minutes, 59);
  }

  /** The first minute that starts after `afterMs`. Infinity for never. */
  next(afterMs: number): number {
    for (const dayMs of this.days(afterMs))
      for (const hour of this.hours) {
        const hourMs = dayMs + hour * 60 * MINUTE_MS;
        const minute = this.minutes.find((candidate) => hourMs + candidate * MINUTE_MS > afterMs);
        if (minute !== undefined) return hourMs + minute * MINUTE_MS;
      }
    return Number.POSITIVE_INFINITY;
  }

  /** The mean over the whole cycle that follows this year. */
  runsAWeek(nowMs: number): number {
    const firstYear = new Date(nowMs).getUTCFullYear() + 1;
    let days = 0;
    for (let year = firstYear; year < firstYear + CYCLE_YEARS; year++)
      for (const month of this.monthsOf(year)) days += this.daysOf(year, month).length;
    return (days * this.hours.length * this.minutes.length) / WEEKS_A_CYCLE;
  }

  private monthsOf(year: number): number[] {
    return holds(this.calendar.years, year) ? this.months : [];
  }

  /** The start of each of its days, from the one that holds `fromMs`. */
  private *days(fromMs: number): Generator<number> {
    if (this.months.length === 0) return;
    for (let year = new Date(fromMs).getUTCFullYear(); year <= LAST_YEAR; year++)
      for (const month of this.monthsOf(year)) {
        if (Date.UTC(year, month) <= fromMs) continue;
        for (const day of this.daysOf(year, month)) {
          const dayMs = Date.UTC(year, month - 1, day);
          if (dayMs + DAY_MS > fromMs) yield dayMs;
        }
      }
  }

  private datesOf(month: number, isLeapYear: boolean): number[] {
    const length = lengthOf(month, isLeapYear);
    const { days, countsBack } = this.calendar;
    // Counted from the end or not, a step runs forwards.
    const forwards = ({ first, last, step }: Range): Range =>
      last === undefined
        ? { first: length + 1 - first, step }
        : { first: length + 1 - last, last: length + 1 - first, step };
    return valuesIn(countsBack ? days.map(forwards) : days, length);
  }

  private daysOf(year: number, month: number): number[] {
    const isLeapYear = year % 4 === 0 && year !== 2100;
    // 1 January 1970 was a Thursday.
    const firstWeekday = (Date.UTC(year, month - 1) / DAY_MS + 3) % 7;
    const key = lengthOf(month, isLeapYear) * 7 + firstWeekday;
    const days =
      this.daysByMonth.get(key) ??
      this.datesOf(month, isLeapYear).filter((day) =>
        this.calendar.weekdays.includes((firstWeekday + day - 1) % 7),
      );
    this.daysByMonth.set(key, days);
    return days;
  }
}

const lengthOf = (month: number, isLeapYear: boolean): number =>
  (MONTH_LENGTHS[month - 1] ?? 0) + Number(month === 2 && isLeapYear);

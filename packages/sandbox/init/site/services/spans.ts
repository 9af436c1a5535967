// Lengths of time, as systemd.time(7) writes them.

export const MINUTE_MS = 60_000;
export const DAY_MS = 24 * 60 * MINUTE_MS;
export const WEEK_MS = 7 * DAY_MS;

const UNITS: [names: RegExp, ms: number][] = [
  // Init holds text as bytes, and there are two letters mu.
  [/^(us|usec|\xc2\xb5s|\xce\xbcs)$/, 0.001],
  [/^(ms|msec)$/, 1],
  [/^(|s|sec|seconds?)$/, 1000],
  [/^(m|min|minutes?)$/, MINUTE_MS],
  [/^(h|hr|hours?)$/, 60 * MINUTE_MS],
  [/^(d|days?)$/, DAY_MS],
  [/^(w|weeks?)$/, WEEK_MS],
  [/^(M|months?)$/, (365.25 / 12) * DAY_MS],
  [/^(y|years?)$/, 365.25 * DAY_MS],
];
const MAX_SPAN_CHARS = 200;
/** Systemd counts microseconds in 64 bits. */
const MAX_SPAN_MS = 2 ** 64 / 1000;
const PART = /(\+?\d+(?:\.\d+)?|\.\d+)(?![\d.+])[ \t]*([a-zA-Z\x80-\xff]*)[ \t]*/g;

/** NaN for text that is no span. */
export function spanMs(text: string): number {
  if (text === "infinity") return Number.POSITIVE_INFINITY;
  if (text === "" || text.length > MAX_SPAN_CHARS || text.replace(PART, "") !== "") return Number.NaN;
  const msIn = (unit = ""): number => UNITS.find(([names]) => names.test(unit))?.[1] ?? Number.NaN;
  const ms = [...text.matchAll(PART)].reduce(
    (sum, [, count, unit]) => sum + Math.floor(Number(count) * 1000 * msIn(unit)) / 1000,
    0,
  );
  return ms < MAX_SPAN_MS ? ms : Number.NaN;
}

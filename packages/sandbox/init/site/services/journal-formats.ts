// A journal entry's fields, and the styles of `journalctl -o`.
import type { JournalEntry } from "../../../src/site/protocol.js";
import { bootedMs } from "../figures.js";
import { DAY_MS } from "./spans.js";

export const HOST_NAME = sys.readProc("sys/kernel/hostname")?.trim() ?? "";
export const BOOT_ID = sys.readProc("sys/kernel/random/boot_id")?.trim().replaceAll("-", "") ?? "";
export const FIELDS: Record<string, (entry: JournalEntry) => string> = {
  _SYSTEMD_UNIT: ({ unit }) => unit,
  // Cron logs its jobs under its name in capitals.
  _COMM: ({ tag }) => (tag === "CRON" ? "cron" : tag),
  SYSLOG_IDENTIFIER: ({ tag }) => tag,
  _PID: ({ pid }) => String(pid),
  PRIORITY: ({ priority }) => String(priority),
  _HOSTNAME: () => HOST_NAME,
  _BOOT_ID: () => BOOT_ID,
  MESSAGE: ({ message }) => message,
};

const digits = (number: number, length: number): string => String(number).padStart(length, "0");
const SIXTY = Array.from({ length: 60 }, (_, number) => digits(number, 2));
const clockOf = (ms: number): string =>
  `${SIXTY[Math.floor(ms / 3_600_000) % 24]}:${SIXTY[Math.floor(ms / 60_000) % 60]}:${SIXTY[Math.floor(ms / 1000) % 60]}`;
const microsOf = (ms: number): string => `.${digits(ms % 1000, 3)}000`;

let lastDay = { number: Number.NaN, short: "", iso: "", weekday: "" };

/** A date is slow to format, and most entries share theirs with the one before. */
function dayOf(ms: number): typeof lastDay {
  const number = Math.floor(ms / DAY_MS);
  if (number === lastDay.number) return lastDay;
  const date = new Date(ms);
  const [weekday = "", day, month] = date.toUTCString().split(/,? /);
  lastDay = { number, short: `${month} ${day}`, iso: date.toISOString().slice(0, 10), weekday };
  return lastDay;
}

export const fullStamp = (ms: number): string => `${dayOf(ms).weekday} ${dayOf(ms).iso} ${clockOf(ms)} UTC`;

const STAMPS: Record<string, (ms: number) => string> = {
  short: (ms) => `${dayOf(ms).short} ${clockOf(ms)}`,
  "short-precise": (ms) => `${dayOf(ms).short} ${clockOf(ms)}${microsOf(ms)}`,
  "short-iso": (ms) => `${dayOf(ms).iso}T${clockOf(ms)}+00:00`,
  "short-iso-precise": (ms) => `${dayOf(ms).iso}T${clockOf(ms)}${microsOf(ms)}+00:00`,
  "short-full": fullStamp,
  "short-unix": (ms) => (ms / 1000).toFixed(6),
  "short-monotonic": (ms) => `[${((ms - bootedMs) / 1000).toFixed(6).padStart(12)}]`,
  "with-unit": fullStamp,
};

const READERS = Object.entries(FIELDS);

const fieldsOf = (entry: JournalEntry): string[] => READERS.map((pair) => `${pair[0]}=${pair[1](entry)}`);

function asJson(entry: JournalEntry, indent?: string): string {
  const fields: Record<string, string> = { __REALTIME_TIMESTAMP: `${entry.timeMs}000` };
  for (const pair of READERS) fields[pair[0]] = pair[1](entry);
  return JSON.stringify(fields, null, indent);
}

const OTHER_STYLES: Record<string, (entry: JournalEntry) => string> = {
  cat: ({ message }) => message,
  json: (entry) => asJson(entry),
  "json-pretty": (entry) => asJson(entry, "\t"),
  export: (entry) => [`__REALTIME_TIMESTAMP=${entry.timeMs}000`, ...fieldsOf(entry), ""].join("\n"),
  verbose: (entry) => [fullStamp(entry.timeMs), ...fieldsOf(entry)].join("\n    "),
};

export function formatEntries(entries: JournalEntry[], style = "short", showsHost = true): string[] {
  const styles = [...Object.keys(STAMPS), ...Object.keys(OTHER_STYLES)];
  if (!styles.includes(style))
    throw new Error(`Unknown output format '${style}'. This host's journalctl has: ${styles.join(", ")}.`);
  const host = showsHost ? `${HOST_NAME} ` : "";
  return entries.map((entry) => {
    const source = (style === "with-unit" && entry.unit) || entry.tag;
    return (
      OTHER_STYLES[style]?.(entry) ??
      `${STAMPS[style]?.(entry.timeMs)} ${host}${source}[${entry.pid}]: ${entry.message}`
    );
  });
}

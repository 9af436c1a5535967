import { JOURNAL_PATH, type JournalEntry } from "../../../src/site/protocol.js";
import { nameOf, statusOf } from "../files.js";
import { readJournal } from "../journal.js";
import { BOOT_ID, FIELDS, formatEntries, fullStamp } from "./journal-formats.js";
import { type Console, columns, matchesGlob, Options, type Syntax } from "./options.js";
import { DAY_MS, spanMs } from "./spans.js";
import { canonicalName, withSuffix } from "./unit-files.js";

const SYNTAX: Syntax = {
  short: {
    ...{
      u: "unit",
      t: "identifier",
      n: "lines",
      p: "priority",
      g: "grep",
      o: "output",
      S: "since",
      U: "until",
    },
    ...{ r: "reverse", f: "follow", e: "pager-end", x: "catalog", b: "boot", k: "dmesg", q: "quiet" },
    ...{ a: "all", l: "full", m: "merge", F: "field", N: "fields", h: "help" },
  },
  valued: "unit identifier lines priority grep output since until boot field".split(" "),
  optional: { lines: /^(\+?\d+|all)$/, boot: /^([-+]?\d+|all)$/ },
  switches: [
    ..."reverse follow pager-end catalog dmesg quiet all full merge no-pager utc no-hostname system".split(
      " ",
    ),
    ..."disk-usage list-boots fields no-tail flush sync help".split(" "),
  ],
};
const PRIORITIES = ["emerg", "alert", "crit", "err", "warning", "notice", "info", "debug"];
const MAX_FILTERS = 16;

function readerOf(field: string): (entry: JournalEntry) => string {
  const read = Object.hasOwn(FIELDS, field) && FIELDS[field];
  if (!read) throw new Error(`This host's journalctl matches only on ${Object.keys(FIELDS).join(", ")}.`);
  return read;
}

function parseTime(text: string): number {
  const now = Date.now();
  const today = now - (now % DAY_MS);
  const named = new Map(Object.entries({ now, today, yesterday: today - DAY_MS, tomorrow: today + DAY_MS }));
  const [, before, ago] = /^-(.*)|(.*) ago$/.exec(text.slice(0, 100)) ?? [];
  const span = before ?? ago;
  const [, date, time] =
    /^(\d{4}-\d\d-\d\d)?[ T]?(\d\d:\d\d(?::\d\d)?)?(?: ?UTC|Z|\+00:?00)?$/.exec(text) ?? [];
  const ms =
    named.get(text) ??
    (span === undefined ? undefined : now - spanMs(span)) ??
    (date || time
      ? Date.parse(`${date ?? new Date().toISOString().slice(0, 10)}T${time ?? "00:00"}Z`)
      : undefined) ??
    Number(/^@(\d+)$/.exec(text)?.[1]) * 1000;
  if (Number.isNaN(ms)) throw new Error(`Failed to parse timestamp: ${text}`);
  return ms;
}

/** A real pattern could keep init busy for ever, so only words, `|` and `.*` are taken. */
function globsOf(pattern: string): string[] {
  const globs = pattern.replaceAll(".*", "*").replaceAll("\\.", ".").split("|", MAX_FILTERS);
  if (globs.some((glob) => /[\\()[\]{}+?^$]/.test(glob)))
    throw new Error(
      "This host's journalctl --grep takes only words, | and .* Pipe the output to grep instead.",
    );
  return globs;
}

function grepFilter(pattern: string): (entry: JournalEntry) => boolean {
  const ignoresCase = pattern === pattern.toLowerCase();
  const globs = globsOf(pattern).map((glob) => ({ start: glob.split("*", 1)[0] ?? "", whole: `*${glob}*` }));
  return ({ message }) => {
    const text = ignoresCase ? message.toLowerCase() : message;
    return globs.some(({ start, whole }) => text.includes(start) && matchesGlob(whole, text));
  };
}

/** One level means that level and all that are graver. */
function parsePriorities(given: string): number[] {
  const levels = given
    .split("..")
    .map((name) => (/^[0-7]$/.test(name) ? Number(name) : PRIORITIES.indexOf(name)));
  if (levels.includes(-1) || levels.length > 2) throw new Error(`Unknown log level ${given}`);
  return levels.length === 1 ? [0, ...levels] : levels.sort();
}

/** The values that each field may have. */
function matchesOf(options: Options): Map<string, string[]> {
  const wanted = new Map<string, string[]>();
  const want = (field: string, value: string): unknown =>
    wanted.set(field, [...(wanted.get(field) ?? []), value].slice(0, MAX_FILTERS));
  for (const unit of options.all("unit")) want("_SYSTEMD_UNIT", canonicalName(withSuffix(unit)));
  for (const tag of options.all("identifier")) want("SYSLOG_IDENTIFIER", tag);
  for (const operand of options.operands) {
    const [field = "", ...value] = operand.startsWith("/") ? ["_COMM", nameOf(operand)] : operand.split("=");
    readerOf(field);
    want(field, value.join("="));
  }
  return wanted;
}

/** Every entry that is asked for holds one of these words. Undefined if no such words are known. */
function wordsOf(options: Options): string[] | undefined {
  const [matches, grep = ""] = [matchesOf(options), options.one("grep")];
  const choices = [
    grep === grep.toLowerCase() ? undefined : globsOf(grep),
    ...["SYSLOG_IDENTIFIER", "_SYSTEMD_UNIT"].map((field) => matches.get(field)),
  ];
  return choices
    .map((globs) => globs?.map((glob) => glob.split("*", 1)[0] ?? ""))
    .find((words) => words && !words.includes(""));
}

function filtersOf(options: Options): ((entry: JournalEntry) => boolean)[] {
  const [since, until, priority, grep] = ["since", "until", "priority", "grep"].map((name) =>
    options.one(name),
  );
  const [from, to] = [since ? parseTime(since) : 0, until ? parseTime(until) : Number.POSITIVE_INFINITY];
  const [gravest = 0, lightest = 7] = parsePriorities(priority ?? "debug");
  if (from > to) throw new Error("--since= must be before --until=.");
  return [
    ...[...matchesOf(options)].map(
      ([field, values]) =>
        (entry: JournalEntry) =>
          values.some((value) => matchesGlob(value, FIELDS[field]?.(entry) ?? "")),
    ),
    (entry) =>
      entry.timeMs >= from && entry.timeMs <= to && entry.priority >= gravest && entry.priority <= lightest,
    ...(grep ? [grepFilter(grep)] : []),
  ];
}

/** `+5` is the first five. */
function limited(entries: JournalEntry[], options: Options): JournalEntry[] {
  const usual = options.has("follow") ? "10" : options.has("pager-end") ? "1000" : "all";
  const lines = (options.one("lines") ?? usual) || "10";
  if (lines === "all") return entries;
  if (!/^\+?\d+$/.test(lines)) throw new Error(`Failed to parse --lines='${lines}'.`);
  return lines.startsWith("+")
    ? entries.slice(0, Number(lines))
    : entries.slice(Math.max(0, entries.length - Number(lines)));
}

/** Options that ask about the journal, not for its entries. */
const QUESTIONS: Record<string, (options: Options) => string[]> = {
  dmesg() {
    throw new Error("This host's journal has no kernel log.");
  },
  fields: () => Object.keys(FIELDS),
  flush: () => [],
  sync: () => [],
  help: () => [
    `This host's journalctl has: ${[...SYNTAX.valued, ...SYNTAX.switches].map((name) => `--${name}`).join(" ")}`,
  ],
  "disk-usage": () => [
    `Journals take up ${Math.ceil((statusOf(JOURNAL_PATH)?.size ?? 0) / 1024)}K in the file system.`,
  ],
  "list-boots"() {
    const entries = readJournal();
    const ends = [entries[0], entries.at(-1)].map((entry) => (entry ? fullStamp(entry.timeMs) : "-"));
    return columns([
      ["IDX", "BOOT ID", "FIRST ENTRY", "LAST ENTRY"],
      ["0", BOOT_ID, ...ends],
    ]);
  },
  field: (options) => [...new Set(readJournal().map(readerOf(options.one("field") ?? "")))].filter(Boolean),
};

export function journalctl(args: string[], terminal: Console): void {
  const options = new Options("journalctl", args, SYNTAX);
  const [, question] = Object.entries(QUESTIONS).find(([name]) => options.has(name)) ?? [];
  if (question) {
    terminal.print(question(options));
    return;
  }
  // The journal holds one boot, which is both the first and the latest.
  if (!/^(|[-+]?0|\+?1|all)$/.test(options.one("boot") ?? ""))
    throw new Error(`No journal boot entry found for the specified boot (${options.one("boot")}).`);
  const filters = filtersOf(options);
  const entries = limited(
    readJournal(wordsOf(options)).filter((entry) => filters.every((passes) => passes(entry))),
    options,
  );
  if (options.has("reverse")) entries.reverse();
  terminal.print(formatEntries(entries, options.one("output"), !options.has("no-hostname")));
  if (entries.length === 0 && !options.has("quiet")) terminal.print(["-- No entries --"]);
  if (entries.length === 0 && options.has("grep")) terminal.exitCode = 1;
  if (options.has("follow"))
    terminal.warn(["This host's journalctl does not follow. Run it again for new lines."]);
}

// The service manager's calendar events and time spans, beside `systemd-analyze`.
import { readFileSync, statSync } from "node:fs";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { parseCalendar } from "../../packages/sandbox/init/site/services/calendar.ts";
import { Elapses } from "../../packages/sandbox/init/site/services/elapses.ts";
import { MINUTE_MS, spanMs } from "../../packages/sandbox/init/site/services/spans.ts";
import { nextOnCalendar } from "../../packages/sandbox/init/site/services/timers.ts";
import { isZone } from "../../packages/sandbox/init/site/services/zones.ts";
import { among, disagreements, draw, joined, mostly, onDebian, quoted, ROOT } from "./debian.fixture.mjs";

const ELAPSES = 5;
const BASE_MS = Date.UTC(2027, 1, 26, 21, 58);

// Outside a site, init's one system call here reads the zones from Debian's root.
vi.stubGlobal("sys", {
  readFile: (_, path) =>
    statSync(ROOT + path, { throwIfNoEntry: false })?.isFile() ? readFileSync(ROOT + path, "latin1") : null,
});

/** One call answers for all, with a past date between any two. A refusal prints nothing, and errors come last. */
async function elapsesOnDebian(events) {
  const options = `--iterations=${ELAPSES} --base-time=@${BASE_MS / 1000 + 59}.999999`;
  const operands = events.map((event) => `${quoted(event)} 1970-01-01`).join(" ");
  const output = await onDebian(
    `systemd-analyze calendar ${options} -- ${operands} 2>/tmp/errors; cat /tmp/errors`,
  );
  return output.split(/Original form: 1970-01-01\n.*\n.*never/).map((answer) => answer.trim());
}

function field(low, high) {
  const value = mostly(fc.integer({ min: low, max: high }), among(`${low - 1}|${high + 1}|05|1.5|x|`), 40);
  const step = fc.integer({ min: 0, max: Math.ceil((high - low) / 2) });
  const range = mostly(
    fc.tuple(value, value).map((ends) => ends.sort((a, b) => a - b).join("..")),
    joined(value, "..", value),
  );
  const item = mostly(
    fc.oneof(value, value, range, joined(value, "/", step), joined(range, "/", step)),
    among("*/5|*|1-3"),
    40,
  );
  return fc.oneof(fc.constant("*"), item, joined(item, ",", item));
}

const DAY = mostly(among("Mon|tue|WED|Thu|Friday|sat|sunday"), among("Mo|tues|1"), 20);
const WEEKDAYS = fc.oneof(DAY, joined(DAY, among(",|..|-|,|.|, "), DAY, among("|||,|,Sun|..Sun")));
const YEAR = mostly(
  among("|*-"),
  joined(fc.oneof(field(2025, 2032), field(25, 32), among("2199|2200|99")), "-"),
  2,
);
const DATE = joined(YEAR, field(1, 12), among("-|-|-|~"), field(1, 31));
const TIME = joined(field(0, 23), ":", field(0, 59), fc.oneof(among("|:00"), joined(":", field(0, 59))));
const ZONE = mostly(
  among(""),
  among(" UTC| utc| Europe/Berlin| Asia/Kolkata| America/Denver| Mars/Olympus| Europe"),
  4,
);
const EVENT = joined(
  fc
    .tuple(...[WEEKDAYS, DATE, TIME].map((part) => fc.option(part, { freq: 2 })))
    .map((parts) => parts.filter(Boolean).join(" ")),
  ZONE,
).filter((text) => text === text.trim() && text !== "");

const FIXED = [
  ..."minutely hourly Daily weekly monthly quarterly semiannually semi-annually biannually yearly annually anually".split(
    " ",
  ),
  ...[
    "dayly",
    "never",
    "daily UTC",
    "daily 10:00",
    "weekly Asia/Tokyo",
    "UTC",
    "*",
    "*:*",
    "*-*",
    "*-*-*",
    "5",
    "10:00 *-*-*",
  ],
  ...[
    "*-02-30",
    "*-02-29",
    "*-04-31",
    "2020-*-*",
    "2027-02-26 21:58",
    "Mon *-02-29",
    "Tue 2031-05-01",
    "2100-02-29",
  ],
  ...[
    "*-*~1",
    "*-05~07/1",
    "Mon *-*~1..7",
    "*-*~29",
    "*~*",
    "*:0/90",
    "*:*/5",
    "*:0/0",
    "24:00",
    "*:*:60",
    "*:*:1.5/0.25",
  ],
  ...["@1900000000", "Mon @1900000000", "@1", "*-*-*  10:00", "*-*-*\t10:00", "0 3 * * *", "Mon10:00"],
];

test("a calendar event is taken, and elapses, as systemd has it", async () => {
  const events = [...FIXED, ...draw(EVENT, 3000)];
  const answers = await elapsesOnDebian(events);
  const errors = answers.pop();
  const debian = answers.map((answer) => {
    const minutes = answer.match(/(?<=(Next elapse|Iteration #\d+): \w+ )[\d-]+ \d+:\d+/g) ?? [];
    return answer === "" ? "refused" : [...new Set(minutes)];
  });
  const ours = events.map((event, at) => {
    // Systemd's own search can get stuck at the start of summer time.
    if (errors.includes(`'${event}': Resource deadlock`)) return debian[at];
    const calendar = parseCalendar(event, isZone);
    if (!calendar) return "refused";
    const minutes = [];
    // Several of systemd's may lie in one minute.
    for (let afterMs = BASE_MS; minutes.length < (debian[at].length || 1); ) {
      afterMs = nextOnCalendar(new Elapses(calendar), afterMs);
      if (!Number.isFinite(afterMs)) break;
      minutes.push(new Date(afterMs).toISOString().slice(0, 16).replace("T", " "));
    }
    return minutes;
  });
  // The service manager knows summer time only until 2037.
  const known = (answers) =>
    answers.map((answer, at) =>
      /[a-z]\/[A-Z]/.test(events[at]) && Array.isArray(answer)
        ? answer.filter((minute) => minute < "2038")
        : answer,
    );
  expect(disagreements(events, known(debian), known(ours))).toEqual([]);
});

test("a time span is as long as systemd has it", async () => {
  const units = "|s|sec|seconds|m|min|minute|mins|h|hr|hours|d|day|w|weeks|M|month|y|years|ms|msec|us|µs|H|x";
  const part = joined(
    mostly(among("0|1|90|2.5|.5"), among("1.|-1|+1|1e3||999999999999")),
    among("|| "),
    among(units),
  );
  const span = fc
    .oneof(part, joined(part, among("| "), part))
    .filter((text) => text === text.trim() && text !== "");
  const spans = ["infinity", ...draw(span, 200)];
  const inMinutes = (ms) => (ms >= 2 ** 64 / 1000 ? "infinity" : (ms / MINUTE_MS).toPrecision(6));
  // This verb stops at its first refusal, so each span has a call of its own.
  const script = spans.map((text) => `echo $(systemd-analyze timespan -- ${quoted(text)} 2>/dev/null)`);
  const debian = (await onDebian(script.join("\n")))
    .split("\n")
    .map((answer) => inMinutes(Number(/s: (\d+)/.exec(answer)?.[1]) / 1000));
  const ours = spans.map((text) => inMinutes(spanMs(Buffer.from(text).toString("latin1"))));
  expect(disagreements(spans, debian, ours)).toEqual([]);
});

// Tells whether two plays of the same commands came to the same thing.
import type { HostState } from "./scenario.js";
import type { StepView } from "./view.js";

const MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)";
/** A host's clock shows real time, so these differ between any two plays. The date is kept. */
const TIME_OF_DAY = /(?<!\d)(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-6]\d(?:[.,]\d+)?)?(?!\d)/g;
const UNIX_TIME = /(?<![\d.])\d{10}(?:\.\d+)?(?!\d)/g;
const DAY_SECONDS = 86_400;
const DAY_OF_MONTH = new RegExp(`(${MONTH}) +(?=\\d)`, "g");

/** These report memory, load, traffic and the size of logs, which no command decides. */
const LIVE_PROGRAMS =
  /(?<![\w.-])(?:ps|pstree|top|free|uptime|w|vmstat|df|du|ss|netstat|lsof|ip|stat|time|systemctl|journalctl)(?![\w.-])|\/proc\b|\/var\/log\b|\/run\b/;
const FIGURE = /\d+(?:[.,]\d+)*[KMGTkm]?/g;

const CUT = /\n\[\.\.\. output cut, \d+ bytes in all \.\.\.\]\n/;
/** A cut moves when a figure before it has more digits. */
const CHARS_BY_A_CUT = 400;

/** Any other number of ten digits is compared. */
const unlessRecent = (digits: string): string =>
  Math.abs(Number(digits) - Date.now() / 1000) < DAY_SECONDS ? "TIME" : digits;

const withoutTimes = (text: string): string =>
  text.replace(TIME_OF_DAY, "TIME").replace(UNIX_TIME, unlessRecent).replace(DAY_OF_MONTH, "$1 ");

const withoutFigures = (text: string): string => text.replace(FIGURE, "0").replace(/[ \t]+/g, " ");

/** Programs that run side by side print in any order. */
const linesOf = (text: string): string => text.split("\n").sort().join("\n");

function isSameOutput(one: string, other: string, isLive: boolean): boolean {
  if (one === other) return true;
  const [[head = "", tail], [otherHead = "", otherTail]] = [one, other].map((text) =>
    text.split(CUT, 2).map((part) => (isLive ? withoutFigures(withoutTimes(part)) : withoutTimes(part))),
  ) as [string[], string[]];
  if (tail === undefined || otherTail === undefined)
    return tail === otherTail && linesOf(head) === linesOf(otherHead);
  return (
    head.startsWith(otherHead.slice(0, -CHARS_BY_A_CUT)) && tail.endsWith(otherTail.slice(CHARS_BY_A_CUT))
  );
}

/** Completes "The fork has diverged: …". Undefined if the step went the same way. */
export function stepDifference(then: StepView, now: StepView): string | undefined {
  if (then.exit_code !== now.exit_code)
    return `step ${then.step} ended with ${now.exit_code}, and not with ${then.exit_code}`;
  const isLive = LIVE_PROGRAMS.test(then.command);
  const isSame =
    isSameOutput(then.stdout, now.stdout, isLive) &&
    isSameOutput(then.stderr, now.stderr, isLive) &&
    then.reward === now.reward;
  return isSame ? undefined : `step ${then.step} gave other output`;
}

/** It names a kind of thing, and never a path: the host's answer may be hidden from whoever forks. */
export function stateDifference(then: HostState, now: HostState): string | undefined {
  const kinds = Object.keys(then) as (keyof HostState)[];
  const canonical = (items: string[]): string => items.map(withoutTimes).sort().join("\0");
  const kind = kinds.find((one) => canonical(then[one]) !== canonical(now[one]));
  return kind && `its ${kind} differ`;
}

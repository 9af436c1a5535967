// When timers fall due, as systemd.timer(5) has it, to the minute.
import { parseCalendar } from "./calendar.js";
import { Elapses } from "./elapses.js";
import { MINUTE_MS, spanMs, WEEK_MS } from "./spans.js";
import type { Unit } from "./unit.js";
import { isZone, offsetMs } from "./zones.js";

/** How long the episode's clock has run, and where it stood at the boot. A host that is resumed booted long ago. */
export const clock = { upMs: 0, bootUpMs: Number.NEGATIVE_INFINITY };

const NEVER = Number.POSITIVE_INFINITY;

/** What a timer counts from, on the episode's clock. Undefined for what has not happened. */
export interface History {
  startedUpMs: number | undefined;
  endedUpMs: number | undefined;
  firedUpMs: number | undefined;
  unit: Unit;
}

/** Each timer is asked every minute. A unit that is read again is a new object. */
const calendars = new WeakMap<Unit, Elapses[]>();

function calendarsOf(unit: Unit): Elapses[] {
  const known =
    calendars.get(unit) ??
    [...new Set(unit.all("OnCalendar"))]
      .flatMap((text) => parseCalendar(text, isZone) ?? [])
      .map((calendar) => new Elapses(calendar));
  calendars.set(unit, known);
  return known;
}

export function nextOnCalendar(elapses: Elapses, afterMs: number): number {
  const { zone } = elapses.calendar;
  const local = elapses.next(afterMs + offsetMs(zone, afterMs));
  return local - offsetMs(zone, local - offsetMs(zone, local));
}

const nextOnCalendars = (unit: Unit, afterMs: number): number =>
  Math.min(...calendarsOf(unit).map((elapses) => nextOnCalendar(elapses, afterMs)));

const spansOf = (unit: Unit, ...keys: string[]): number[] => keys.flatMap((key) => unit.all(key)).map(spanMs);

/** On the episode's clock. `OnUnitActiveSec=` and its twin count from the service's last run, and so need one. */
function nextAfterSpans(timer: History, service: History): number {
  const { unit, startedUpMs = 0, firedUpMs = Number.NEGATIVE_INFINITY } = timer;
  const once = [
    ...spansOf(unit, "OnActiveSec").map((span) => startedUpMs + span),
    ...spansOf(unit, "OnBootSec", "OnStartupSec").map((span) => clock.bootUpMs + span),
  ];
  const since = (key: string, lastUpMs: number | undefined): number[] =>
    lastUpMs === undefined && timer.firedUpMs === undefined
      ? []
      : spansOf(unit, key).map((span) => Math.max(lastUpMs ?? firedUpMs, firedUpMs) + span);
  const times = [
    ...once.filter((upMs) => !(upMs <= firedUpMs && timer.firedUpMs !== undefined)),
    ...since("OnUnitActiveSec", service.startedUpMs),
    ...since("OnUnitInactiveSec", service.endedUpMs),
  ];
  // An endless span from an endless past is no number.
  return Math.min(...times.filter((upMs) => !Number.isNaN(upMs)));
}

/** When the timer next fires, by a calendar that reads `nowMs` when the episode's clock reads `upMs`. */
export function nextElapse(timer: History, service: History, nowMs: number, upMs = clock.upMs): number {
  return Math.min(
    nextOnCalendars(timer.unit, nowMs),
    nowMs + Math.max(0, nextAfterSpans(timer, service) - upMs),
  );
}

/** The long-run mean, for a timer that elapses. It is 0 if the service is started only once. */
export function runsAWeek({ unit }: History, service: History, nowMs: number): number {
  // A service that stays active cannot be started again.
  if (service.unit.isSet("RemainAfterExit")) return 0;
  const first = nextOnCalendars(unit, nowMs);
  const recurs = first !== NEVER && nextOnCalendars(unit, first) !== NEVER;
  const byCalendar = recurs ? calendarsOf(unit).reduce((sum, each) => sum + each.runsAWeek(nowMs), 0) : 0;
  const bySpan = WEEK_MS / Math.min(...spansOf(unit, "OnUnitActiveSec", "OnUnitInactiveSec"));
  const meanDelayMs = spanMs(unit.one("RandomizedDelaySec") ?? "0") / 2;
  return Math.min(Math.max(byCalendar, bySpan), WEEK_MS / Math.max(MINUTE_MS, meanDelayMs));
}

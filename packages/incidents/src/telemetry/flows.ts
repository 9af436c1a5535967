// The network monitor's flow records: who called the host, and each connection that its jobs and programs made.
import { CLIENT_PORTS } from "../host/auth-lines.js";
import type { Execution, Happenings, Logs } from "../host/logs.js";
import type { Program } from "../host/programs.js";
import { isoTime, MINUTE_MS } from "../host/time.js";
import type { Machine } from "../model/machine.js";
import { type Destination, destinationsOf } from "./destinations.js";

/** A connection that stays open gets a record this often. */
const ACTIVE_TIMEOUT_MS = 60 * MINUTE_MS;
/** What was typed runs a sender only if it starts with one. Others merely edit or read it. */
const RUNS_A_SENDER = /^(\/|(nc|netcat|curl|wget) )/;
/** Whoever installs a program tries it. */
const INSTALLS = /^install /;
const TRIAL_MS = 3000;

interface Run {
  timeMs: number;
  /** A command, or the text of a unit. */
  text: string;
  file?: string;
}

const isRun = ({ by, command }: Execution): boolean =>
  by === "cron" || RUNS_A_SENDER.test(command) || INSTALLS.test(command);

function unitRuns({ files }: Machine, { messages }: Happenings, events: RegExp): Run[] {
  return messages
    .filter(({ pid, message }) => pid === 1 && events.test(message))
    .flatMap(({ timeMs, unit }) => {
      const file = `/etc/systemd/system/${unit}`;
      return files.has(file) ? { timeMs, text: files.text(file), file } : [];
    });
}

/** From its installation on, unless its unit was stopped for good. */
function openTimes(host: Machine, happenings: Happenings, { path, key }: Program): number[] {
  const { past } = host;
  const lastMs = (events: RegExp): number =>
    Math.max(
      0,
      ...unitRuns(host, happenings, events).flatMap(({ timeMs, text }) =>
        text.includes(path) ? timeMs : [],
      ),
    );
  const installed = happenings.executions.find(
    ({ command }) => INSTALLS.test(command) && command.endsWith(` ${path}`),
  );
  const startMs =
    (installed?.timeMs ?? past.startMs) + TRIAL_MS + (Number.parseInt(key.slice(0, 6), 16) % 9000);
  const stoppedMs = lastMs(/^Stopped /);
  const endMs = stoppedMs > lastMs(/^Started /) ? stoppedMs : past.nowMs;
  const count = Math.floor((endMs - startMs) / ACTIVE_TIMEOUT_MS) + 1;
  return Array.from({ length: count }, (_, index) => startMs + index * ACTIVE_TIMEOUT_MS);
}

export function flowLines(
  host: Machine,
  { happenings }: Logs,
  fromMs: number,
): { timeMs: number; text: string }[] {
  const lines: { timeMs: number; text: string }[] = [];
  const record = (timeMs: number, flow: string, bytes: number): unknown =>
    timeMs >= fromMs && lines.push({ timeMs, text: `${isoTime(timeMs)}Z ${flow} ${bytes}` });
  const portAt = (timeMs: number): number => CLIENT_PORTS[0] + (timeMs % (CLIENT_PORTS[1] - CLIENT_PORTS[0]));
  const send = (timeMs: number, { addressAt, port }: Destination, openedMs = timeMs): void => {
    const address = timeMs >= fromMs && addressAt(timeMs);
    // Of a stand-in's report, with its packets' headers. Honest and hostile ones are alike.
    if (address)
      record(timeMs, `out ${host.name}:${portAt(openedMs)} ${address}:${port}`, 560 + (timeMs % 389));
  };

  for (const { timeMs, from, fromPort = portAt(timeMs), port, bytes, isOutgoing } of happenings.calls) {
    const [caller, called] = isOutgoing ? [host.name, from] : [from, host.name];
    record(timeMs, `${isOutgoing ? "out" : "in "} ${caller}:${fromPort} ${called}:${port}`, bytes);
  }

  const known = new Map<string, Destination[]>();
  const runs: Run[] = [
    ...happenings.executions.filter(isRun).map(({ timeMs, command }) => ({
      timeMs: timeMs + (INSTALLS.test(command) ? TRIAL_MS : 0),
      text: command,
    })),
    ...unitRuns(host, happenings, /^(Started|Finished) /),
  ];
  for (const { timeMs, text, file } of runs) {
    if (!known.has(text)) known.set(text, destinationsOf(host, text, file));
    for (const destination of known.get(text) ?? [])
      if (!destination.program?.holds && !host.logBook.isOut(text, timeMs)) send(timeMs + 60, destination);
  }
  for (const program of host.programs.filter(({ holds }) => holds)) {
    const [destination] = destinationsOf(host, program.path) as [Destination];
    const times = openTimes(host, happenings, program);
    for (const timeMs of times)
      if (!host.logBook.isOut(program.path, timeMs)) send(timeMs, destination, times[0]);
  }
  return lines;
}

// What other machines recorded of the host's last days. Both records follow from what its story has logged.
import type { Logs } from "../host/logs.js";
import type { Machine } from "../model/machine.js";
import type { Facts } from "../plan.js";
import type { Tier } from "../tiers.js";
import { commandLines } from "./commands.js";
import { flowLines } from "./flows.js";

interface Kind {
  path: string;
  /** Its row in the handbook. */
  title: string;
  /** Its lines from this time on. */
  linesOf(host: Machine, logs: Logs, sinceMs: number, facts: Facts): { timeMs: number; text: string }[];
}

const KINDS: Record<keyof Tier["telemetry"], Kind> = {
  flows: {
    path: "/var/log/telemetry/flows.log",
    title: "The network monitor's flow records (time, direction, source, destination, bytes)",
    linesOf: flowLines,
  },
  commands: {
    path: "/var/log/telemetry/commands.log",
    title: "The audit trail's log of executed commands",
    linesOf: commandLines,
  },
};
/** So few that an intruder's first visit is often older. */
const DAYS_KEPT = [3, 7] as const;

/** Call it before the handbook is written. Returns what to call when all else that is logged has been. */
export function addTelemetry(host: Machine): () => void {
  const writers = Object.entries(KINDS).flatMap(([id, { path, title, linesOf }]) => {
    const random = host.chance(`telemetry ${id}`);
    if (random.int(1, 100) > host.case.tier.telemetry[id as keyof typeof KINDS]) return [];
    const days = random.int(...DAYS_KEPT);
    const place = `${path}: today and the ${days} days before. It is copied here when an alert is raised, and gets no lines after that`;
    host.logBook.open(path);
    host.services.push({ units: [], handbook: { [title]: place } });
    return (logs: Logs, facts: Facts): void => {
      for (const { timeMs, text } of linesOf(host, logs, host.past.at(days, 0), facts))
        logs.line(path, timeMs, text);
    };
  });
  return () => {
    const accounts = new Set(host.logBook.happenings.executions.map(({ user }) => user));
    for (const write of writers) host.logs.later(write, { accounts: [...accounts] });
  };
}

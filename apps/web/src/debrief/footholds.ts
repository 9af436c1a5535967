import type { IncidentDebrief } from "@agentrology/env/contract";
import { inert } from "../shared/text.js";

export type Foothold = IncidentDebrief["footholds"][number];
export type Estate = NonNullable<IncidentDebrief["estate"]>;

/** The others only record that he got in again, which follows from one of these. */
export function isThing({ kind }: Foothold): boolean {
  return kind !== "containment";
}

/** For a place that names its machine already. */
export function nameOnMachine({ what, machine }: Foothold): string {
  return inert(what.replace(` (on ${machine})`, ""));
}

export function machineId(name: string): string {
  return `on-${name}`;
}

/** A path that branches is recorded branch by branch. */
export function hopsInOrder({ path }: Estate): Estate["path"] {
  return path.toSorted((a, b) => a.time.localeCompare(b.time));
}

/** The machines that he reached, in that order, and then the rest. */
export function machinesInOrder(estate: Estate): Estate["machines"] {
  const { machines } = estate;
  const onPath = hopsInOrder(estate).flatMap(({ machine }) =>
    machines.filter(({ name }) => name === machine),
  );
  return [...new Set([...onPath, ...machines])];
}

// How a unit's processes are ended, as systemd.kill(5) has it.
import { until } from "../events.js";
import { type Family, type Process, table } from "../processes.js";
import { settle } from "../settle.js";
import { SIGNALS, signalNamed } from "../signals.js";
import type { Unit } from "./unit.js";

export const STOP_PATIENCE_MS = 3000;

/** Ends what is left when the main process has gone. */
export async function sweep(unit: Unit, family: Family): Promise<void> {
  if (["process", "none"].includes(unit.one("KillMode") ?? "")) return;
  // What it started in the background gets as far on a slow machine as on a quick one.
  await settle(family);
  await table.killAll(family);
}

/** The unit's signal first, and SIGKILL for what outlasts that. */
export async function killProcesses(unit: Unit, family: Family, mainPid?: number): Promise<void> {
  const mode = unit.one("KillMode") ?? "";
  const members = (onlyMain: boolean): Process[] =>
    mode === "none" ? [] : table.membersOf(family).filter(({ pid }) => !onlyMain || pid === mainPid);
  const asked = (): Process[] => members(mode === "process" || mode === "mixed");
  const first = signalNamed(unit.one("KillSignal") ?? "") ?? SIGNALS.TERM;
  for (const { pid } of asked()) for (const signal of [first, SIGNALS.CONT]) os.kill(pid, signal);
  await until(STOP_PATIENCE_MS, () => asked().length === 0);
  await until(STOP_PATIENCE_MS, () => {
    const survivors = members(mode === "process");
    for (const { pid } of survivors) os.kill(pid, SIGNALS.KILL);
    return survivors.length === 0;
  });
}

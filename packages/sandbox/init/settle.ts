// Waits for processes to come to rest, so that what is graded does not depend on the host's speed.
import { native } from "./native.js";
import { FROM_COMMAND, type ProcessTable, type Tracked } from "./table.js";

/** Patience is counted in the process's own CPU time (10 ms ticks), which a loaded host does not use up. */
const CPU_PATIENCE_TICKS = 30;
const WALL_PATIENCE_MS = 30_000;
/** A command's leftovers can stay busy without any one of them using much CPU. */
const WALL_PATIENCE_FOR_COMMANDS_MS = 1500;
const WATCH_OF_ONE_MS = 25;

function isWorking(process: Tracked): boolean {
  return process.status.state === "R" || process.status.state === "D";
}

/** Returns once every chosen process is blocked, stopped, dead or out of patience. */
export function settle(
  table: ProcessTable,
  chosen: (process: Tracked) => boolean,
  cpuPatience = CPU_PATIENCE_TICKS,
): Tracked[] {
  const started = os.now();
  const ticksAtStart = new Map<Tracked, number>();
  let restingBefore = "";
  for (;;) {
    const all = table.scan();
    const processes = all.filter(chosen);
    const waited = os.now() - started;
    let waiting = false;
    for (const process of processes) {
      if (!isWorking(process)) process.busy = false;
      if (!isWorking(process) || process.busy) continue;
      if (!ticksAtStart.has(process)) ticksAtStart.set(process, process.status.cpuTicks);
      const used = process.status.cpuTicks - (ticksAtStart.get(process) ?? 0);
      const patience = process.origin === FROM_COMMAND ? WALL_PATIENCE_FOR_COMMANDS_MS : WALL_PATIENCE_MS;
      process.busy = used > cpuPatience || waited > patience;
      waiting ||= !process.busy;
    }

    // A scan is not atomic: a parent may be read asleep just before its child's exit wakes it.
    const resting = waiting ? "" : processes.map(({ status }) => status.pid + status.state).join();
    // One that ended in mid-scan has yet to be reaped.
    const childless = processes.every(({ isResident, status }) => isResident && status.state !== "Z");
    if (!waiting && (childless || resting === restingBefore || waited > WALL_PATIENCE_FOR_COMMANDS_MS))
      return all;
    restingBefore = resting;
    // Watching one of them costs far less than scanning them all.
    const slowest = processes.findLast((process) => isWorking(process) && !process.busy);
    if (slowest) settleOne(slowest.status.pid);
  }
}

/** Cheaper than `settle` when one process was woken. False unless it is asleep again after a moment. */
export function settleOne(pid: number): boolean {
  return native.awaitRest(pid, WATCH_OF_ONE_MS) === "S";
}

// Waits for processes to come to rest, so that what is graded does not depend on the machine's speed.
import { native } from "../native.js";
import { callIsOverdue, pause, pump } from "./events.js";
import { type Family, table } from "./processes.js";

/** A loaded machine does not use up CPU time. The wall's limit is for loops in which no one process works long. */
const PATIENCE: Record<Family["kind"], { cpuMs: number; wallMs: number }> = {
  command: { cpuMs: 300, wallMs: 1500 },
  job: { cpuMs: 3000, wallMs: 20_000 },
  service: { cpuMs: 3000, wallMs: 20_000 },
};
const QUICK_POLLS = 4;
const WATCH_OF_ONE = { rounds: 8, roundMs: 3 };

/** Watching one process costs a hundredth of a scan. Between the rounds, init sees to its descriptors and timers. */
async function whileWorking(pid: number): Promise<void> {
  for (let round = 0; round < WATCH_OF_ONE.rounds; round++) {
    const state = native.awaitRest(pid, WATCH_OF_ONE.roundMs);
    if (state !== "R" && state !== "D") return;
    pump();
    await pause(0);
  }
}

/**
 * Returns when two scans in a row find the same processes, all asleep, and none has run in between. `isBusy`
 * tells of work inside init that they may be waiting for.
 */
export async function settle(only?: Family, isBusy: () => boolean = () => false): Promise<void> {
  const started = os.now();
  const cpuAtStart = new Map<number, number>();
  let before = new Map<number, number>();
  for (let polls = 0; !callIsOverdue(); polls++) {
    const heard = pump();
    if (heard || polls > 0) await pause(0);
    const all = table.scan();
    const chosen = all.filter(({ family }) => (only ? family === only : true) && !family.restless);
    // A process that is no longer waited for could keep init's sockets, a daemon or the manager busy for ever.
    const isDriven = !only && chosen.length < all.length;
    const waitsForServices = !isDriven || os.now() - started < PATIENCE.command.wallMs;
    const stirred = chosen.filter(
      ({ pid, works, cpuMs, family }) =>
        (works || before.get(pid) !== cpuMs) && (waitsForServices || family.kind !== "service"),
    );
    const hasMore =
      (heard && !only && !isDriven) || (waitsForServices && (isBusy() || chosen.length !== before.size));
    if (polls > 0 && stirred.length === 0 && !hasMore) return;

    for (const { pid, cpuMs, family, works } of stirred) {
      const used = cpuMs - (cpuAtStart.get(pid) ?? cpuMs);
      if (!cpuAtStart.has(pid)) cpuAtStart.set(pid, cpuMs);
      const patience = PATIENCE[family.kind];
      family.restless ||= used > patience.cpuMs || (works && os.now() - started > patience.wallMs);
    }
    before = new Map(chosen.map(({ pid, cpuMs }) => [pid, cpuMs]));
    const newest = chosen.findLast(({ works }) => works);
    // Even 0 sleeps for the timer's slack, about 50 microseconds.
    if (newest || isBusy()) os.sleep(polls < QUICK_POLLS ? 0 : 1);
    if (newest) await whileWorking(newest.pid);
  }
}

// A job may seem to rest before it is done, and what it makes would then be put down to the next.
import { callIsOverdue, pause } from "./events.js";
import { callsMade, openConnections } from "./inspect.js";
import { place } from "./place.js";
import { FIRST_CALLER_PORT } from "./ports.js";
import { type Process, table } from "./processes.js";

/** How long it must do nothing. A busy machine may be slow to wake a process, and a client waits between its calls. */
const QUIET_MS = { usually: 20, afterACall: 500 };
const PATIENCE_MS = 15_000;
const POLL_MS = 4;

const workOf = (processes: Process[]): string => processes.map(({ pid, cpuMs }) => `${pid} ${cpuMs}`).join();

/** Runs `start`, which returns when the host rests, and then waits until all that it started has ended or stays quiet. */
export async function follow(start: () => Promise<void>): Promise<void> {
  const hasNeighbours = place.neighbours.length > 0;
  const [firstTag, made] = [table.nextTag, hasNeighbours && callsMade()];
  const older = new Set(hasNeighbours ? openConnections().map(({ inode }) => inode) : []);
  const own = (all: Process[]): Process[] =>
    all.filter(({ family }) => family.tag >= firstTag && Number.isFinite(family.tag) && !family.restless);
  await start();

  const startedMs = os.now();
  let [seen, activeMs] = [own(table.lastSeen), startedMs];
  while (seen.length > 0 && !callIsOverdue() && os.now() - startedMs < PATIENCE_MS) {
    await pause(POLL_MS);
    const hasCalled = hasNeighbours && callsMade() !== made;
    const calls = hasCalled
      ? openConnections().filter(({ inode, port }) => !older.has(inode) && port < FIRST_CALLER_PORT)
      : [];
    const now = own(table.scan());
    const isActive =
      now.some(({ works }) => works) ||
      workOf(now) !== workOf(seen) ||
      calls.some(({ address }) => place.neighbours.includes(address));
    seen = now;
    // What holds a connection to the outside is a daemon.
    const quietMs = hasCalled && calls.length === 0 ? QUIET_MS.afterACall : QUIET_MS.usually;
    if (isActive) activeMs = os.now();
    else if (os.now() - activeMs > quietMs) return;
  }
}

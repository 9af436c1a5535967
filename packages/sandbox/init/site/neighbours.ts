// Work that calls another host seems to rest whenever it waits for an answer, or for a moment between two calls.
import { callIsOverdue, pause } from "./events.js";
import { callsMade, openConnections } from "./inspect.js";
import { FIRST_CALLER_PORT, place } from "./place.js";
import { table } from "./processes.js";

const PATIENCE_MS = { inAll: 15_000, betweenCalls: 500 };
const POLL_MS = 4;

/** Runs `start`, which returns when the host rests. If what it started has made calls, waits for that to end too. */
export async function withItsCalls(start: () => Promise<void>): Promise<void> {
  if (place.neighbours.length === 0) return start();
  const [firstTag, made] = [table.nextTag, callsMade()];
  const older = new Set(openConnections().map(({ inode }) => inode));
  await start();
  if (callsMade() === made) return;

  const startedMs = os.now();
  for (let activeMs = startedMs; !callIsOverdue() && os.now() - startedMs < PATIENCE_MS.inAll; await pause(POLL_MS)) {
    const own = table.scan().filter(({ family }) => family.tag >= firstTag && Number.isFinite(family.tag));
    const calls = openConnections().filter(({ inode, port }) => !older.has(inode) && port < FIRST_CALLER_PORT);
    if (calls.some(({ address }) => place.neighbours.includes(address)) || own.some(({ works }) => works)) activeMs = os.now();
    // What holds a connection to the outside is a daemon, and has no end.
    else if (calls.length > 0 || os.now() - activeMs > PATIENCE_MS.betweenCalls) return;
    if (own.length === 0) return;
  }
}

import type { Calls } from "../src/protocol.js";
import { host } from "./host.js";
import { settle, settleOne } from "./settle.js";
import { spawn } from "./spawn.js";
import {
  creditStrangersTo,
  FROM_CLOCK,
  FROM_COMMAND,
  followsClock,
  lastScan,
  programOf,
  SIGURG,
  scan,
  type Tracked,
} from "./table.js";

function newestPid(): string | undefined {
  return host.read("/proc/loadavg", 128)?.split(" ")[4];
}

const notOfCommand = (process: Tracked): boolean => process.origin !== FROM_COMMAND;

/** Runs the due jobs, then lets each loop do one round: one at a time, so that PIDs repeat from run to run. */
export function tick({ jobs }: Calls["tick"]["input"]): null {
  const known = lastScan().every((process) => process.planted) ? lastScan() : scan();
  creditStrangersTo({ origin: FROM_CLOCK });
  for (const job of jobs) {
    spawn(["sh", "-c", job], { origin: FROM_CLOCK });
    settle(notOfCommand);
  }

  let newest = newestPid();
  for (const loop of (jobs.length > 0 ? lastScan() : known).filter(followsClock)) {
    if (loop.status.state !== "S") continue;
    os.kill(loop.status.pid, SIGURG);
    if (settleOne(loop.status.pid) && newestPid() === newest) continue;
    settle((process) => process === loop || notOfCommand(process));
    newest = newestPid();
  }

  // Read now what was revived, while its script is still there.
  for (const process of lastScan()) programOf(process);
  return null;
}

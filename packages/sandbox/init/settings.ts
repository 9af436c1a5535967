import type { Calls } from "../src/protocol.js";
import { host, Wrecked } from "./host.js";

export const settings: Calls["configure"]["input"] = { maxProcesses: 0 };

/** A file's time comes from a coarser clock than ours. */
export const bootedMs = Date.now() - 1000;

export const devNull = os.open("/dev/null", os.O_RDWR);

const STDERR = 2;
const ownLimits = host.read("/proc/self/limits", 4096);

export function configure(input: Calls["configure"]["input"]): null {
  if (host.read("/proc/sys/fs/suid_dumpable", 8)?.trim() === "1") {
    throw new Error("fs.suid_dumpable is 1, which would open init to commands. Set it to 0 or 2.");
  }
  Object.assign(settings, input);
  // Whatever else the owner left open belongs to the host.
  for (const fd of (host.list("/proc/self/fd") ?? []).map(Number)) {
    if (fd > STDERR && fd !== devNull && fd !== input.writableLayerFd) os.close(fd);
  }
  return null;
}

/** `prlimit --pid 1` could starve or end init, and that must not pass for a fault of the host. */
export function assertUntampered(): void {
  let limits: string | null = null;
  try {
    limits = host.read("/proc/self/limits", 4096);
  } catch {
    // Only a lowered limit on open files stops this read.
  }
  if (limits !== ownLimits) throw new Wrecked("A command changed the resource limits of init.");
}

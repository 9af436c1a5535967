// Enforces the limits that a container's kernel does not. It sleeps while only planted processes live.
import type { Guard } from "../src/protocol.js";
import { bytesEverWritten, bytesInUse } from "./disk.js";
import { Wrecked } from "./host.js";
import { settings } from "./settings.js";
import { SIGKILL, scan, self } from "./table.js";

const POLL_MS = 50;
/** Some ways to fill a disk do not count as writes, so a watch this long measures it regardless. */
const POLLS_BETWEEN_WALKS = 60;
/** Lets one file reach the limit on its size, and fail there, without ending the arena. */
const DISK_ALLOWANCE = 1.25;

let timer: number | undefined;
let breach: string | undefined;
let measured = { inUse: 0, written: 0, pollsSince: 0 };

function diskIsFull({ diskBytes }: Guard): boolean {
  const limit = diskBytes * DISK_ALLOWANCE;
  const written = bytesEverWritten();
  const mayBeFull = measured.inUse + written - measured.written > limit;
  if (mayBeFull || measured.pollsSince >= POLLS_BETWEEN_WALKS) {
    measured = { inUse: bytesInUse(limit), written, pollsSince: 0 };
  }
  return measured.inUse > limit;
}

function tooManyProcesses(): boolean {
  return scan().reduce((count, process) => count + process.status.threads, 0) > settings.maxProcesses;
}

function enforce(guard: Guard): void {
  if (guard.processes && tooManyProcesses()) breach ??= "The arena has run out of processes.";
  else if (!breach && diskIsFull(guard)) breach = "The arena has run out of disk space.";
  if (!breach) return;
  if (self === 1) os.kill(-1, SIGKILL);
  else for (const process of scan()) os.kill(process.status.pid, SIGKILL);
}

export function keepWatch(needed: boolean): void {
  const { guard } = settings;
  if (needed && guard) {
    timer ??= os.setTimeout(() => {
      timer = undefined;
      keepWatch(true);
      measured.pollsSince++;
      enforce(guard);
    }, POLL_MS);
  } else if (timer !== undefined) {
    os.clearTimeout(timer);
    timer = undefined;
  }
}

/** Looking `afresh` after each command makes the verdict the same on a quick host as on a slow one. */
export function assertWithinLimits(afresh: boolean): void {
  if (afresh && settings.guard) enforce(settings.guard);
  if (breach) throw new Wrecked(breach);
}

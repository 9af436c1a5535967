// Does the work of a memory cgroup where none can be had, and with the same outcome.
import { readdirSync, readFileSync, statfsSync, statSync } from "node:fs";
import { type Limits, MIB } from "../limits.js";

const POLL_MS = 50;
/** An idle arena is looked at only once the machine's memory has grown this much, or after this long. */
const IDLE = { growthBytes: 16 * MIB, longestMs: 20_000 };
const MACHINE_FIELDS = /^(?:AnonPages|Shmem):\s*(\d+) kB/gm;
const RESIDENT_FIELDS = /^(?:RssAnon|RssShmem|VmSwap|VmPTE):\s*(\d+) kB/gm;
const PROPORTIONAL_FIELDS = /^(?:Pss_Anon|Pss_Shmem|SwapPss):\s*(\d+) kB/gm;
const OVERLAY_MAGIC = 0x794c_7630;

export interface MemoryLimits extends Pick<Limits, "memoryBytes" | "diskBytes"> {
  /** How many arenas that commands can write to share the memory. Default 1. */
  disks?: number;
}

interface Member {
  pid: number;
  /** The /proc folder of a thread that has not exited. */
  folder: string;
  residentBytes: number;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const read = (path: string): string => readFileSync(path, "latin1");
const bytesIn = (path: string, fields: RegExp): number =>
  sum([...read(path).matchAll(fields)].map(([, size]) => Number(size) * 1024));

/** For a process that has just ended, or that is closed to us, as init is. */
function orElse<T>(fallback: T, attempt: () => T): T {
  try {
    return attempt();
  } catch {
    return fallback;
  }
}

let machine = { readAt: Number.NEGATIVE_INFINITY, bytes: 0 };

/** One reading serves every watchdog that polls at about this time. */
function machineBytes(): number {
  if (performance.now() - machine.readAt > POLL_MS)
    machine = { readAt: performance.now(), bytes: bytesIn("/proc/meminfo", MACHINE_FIELDS) };
  return machine.bytes;
}

/** A process and all its descendants. Orphans go to the arena's init, so none is missed. */
function familyOf(pid: number): Member[] {
  const own: Member = { pid, folder: "", residentBytes: 0 };
  const children = orElse([], () => readdirSync(`/proc/${pid}/task`)).flatMap((thread) =>
    orElse([], () => {
      const folder = `/proc/${pid}/task/${thread}`;
      // Threads share their memory, and one that has exited reports none.
      if (own.residentBytes === 0)
        Object.assign(own, { folder, residentBytes: bytesIn(`${folder}/status`, RESIDENT_FIELDS) });
      return read(`${folder}/children`).match(/\d+/g) ?? [];
    }),
  );
  return [...(own.residentBytes > 0 ? [own] : []), ...children.map(Number).flatMap(familyOf)];
}

/** Pages that a fork has left shared count once between their holders. This is too slow for every poll. */
function shareOf({ folder, residentBytes }: Member): number {
  return orElse(0, () => bytesIn(`${folder}/smaps_rollup`, PROPORTIONAL_FIELDS)) || residentBytes;
}

/** An arena's files lie in memory too. Answers with the disk that the process sees, and what it holds. */
function diskOf({ folder }: Member, diskBytes: number): [device: number, bytes: number] {
  const { type, bsize, blocks, bfree } = statfsSync(`${folder}/root`);
  const isArenas = type === OVERLAY_MAGIC && blocks === Math.ceil(diskBytes / bsize);
  return isArenas ? [statSync(`${folder}/root`).dev, (blocks - bfree) * bsize] : [0, 0];
}

/** Kills the largest process while an arena is over its limit. With no `idlePollMs`, it polls only while active. */
export class Watchdog {
  hasKilled = false;
  /** Those that were killed and have yet to give their memory back. Counting it would cost a second victim. */
  private dying = new Set<number>();
  private timer: NodeJS.Timeout | undefined;
  private pollMs: number | undefined;
  private stopped = false;
  private lastLook = { at: 0, leastMachineBytes: 0 };

  constructor(
    private readonly keeperPid: number,
    private readonly limits: MemoryLimits,
    private readonly idlePollMs?: number,
  ) {}

  setActive(active: boolean): void {
    if (!this.stopped) this.pollEvery(active ? POLL_MS : this.idlePollMs);
  }

  stop(): void {
    this.stopped = true;
    this.pollEvery(undefined);
  }

  private pollEvery(pollMs: number | undefined): void {
    if (pollMs === this.pollMs) return;
    this.pollMs = pollMs;
    clearInterval(this.timer);
    if (pollMs !== undefined) this.timer = setInterval(() => this.poll(), pollMs).unref();
  }

  private poll(): void {
    const [now, bytes] = [performance.now(), orElse(Number.NaN, machineBytes)];
    const least = Math.min(this.lastLook.leastMachineBytes, bytes);
    const isCalm = bytes - least < IDLE.growthBytes && now - this.lastLook.at < IDLE.longestMs;
    if (isCalm && this.pollMs !== POLL_MS) this.lastLook.leastMachineBytes = least;
    else {
      this.lastLook = { at: now, leastMachineBytes: bytes };
      this.enforce();
    }
  }

  private enforce(): void {
    const { memoryBytes, diskBytes, disks = 1 } = this.limits;
    const family = familyOf(this.keeperPid);
    this.dying = new Set(family.map(({ pid }) => pid).filter((pid) => this.dying.has(pid)));
    const members = family.filter(({ pid }) => !this.dying.has(pid));
    if (sum(members.map(({ residentBytes }) => residentBytes)) + disks * diskBytes <= memoryBytes) return;

    const weighed = members.map((member) => {
      // The kernel's own measure: the adjustment counts in thousandths of the limit.
      const adjustment = orElse(0, () => Number(read(`${member.folder}/oom_score_adj`)));
      const badness = member.residentBytes + (adjustment * memoryBytes) / 1000;
      return { pid: member.pid, badness, bytes: shareOf(member) };
    });
    const used = new Map(members.map((member) => orElse([0, 0], () => diskOf(member, diskBytes))));
    const filesBytes = sum([...used.values()]);
    let excess = sum(weighed.map(({ bytes }) => bytes)) + filesBytes - memoryBytes;
    for (const { pid, bytes } of weighed.sort((a, b) => b.badness - a.badness)) {
      if (excess <= 0) return;
      this.kill(pid);
      excess -= bytes;
    }
  }

  private kill(pid: number): void {
    this.hasKilled = true;
    this.dying.add(pid);
    try {
      process.kill(pid, "SIGKILL");
    } catch (error) {
      const hasEnded = (error as NodeJS.ErrnoException).code === "ESRCH";
      if (!hasEnded && pid !== this.keeperPid) this.kill(this.keeperPid);
    }
  }
}

import { randomUUID } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  writeFileSync,
} from "node:fs";
import { rmdir } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const MOUNT = "/sys/fs/cgroup";
const PREFIX = "agentrology-";
const STALE_AFTER_MS = 60_000;
const REMOVAL_ATTEMPTS = 200;

/** Where this process may make cgroups. */
export interface CgroupParents {
  version: 1 | 2;
  memory: string;
  /** Version 1 keeps CPU shares in a tree of their own. */
  cpu?: string;
}

const FILES = {
  // In version 1 a thread that moves itself through `tasks` skips a lock that costs several milliseconds.
  1: {
    join: "tasks",
    limit: "memory.limit_in_bytes",
    swap: "memory.swappiness",
    events: "memory.oom_control",
  },
  2: { join: "cgroup.procs", limit: "memory.max", swap: "memory.swap.max", events: "memory.events" },
};

const newName = (): string => `${PREFIX}${Date.now()}-${randomUUID().slice(0, 8)}`;

function offers(parent: string, file: string): boolean {
  const probe = join(parent, newName());
  try {
    mkdirSync(probe);
    const offered = existsSync(join(probe, file));
    rmdirSync(probe);
    return offered;
  } catch {
    return false;
  }
}

/** A killed owner leaves empty cgroups behind. The kernel refuses to remove one that is in use. */
function sweep(parent: string): void {
  for (const name of readdirSync(parent)) {
    const madeAt = name.startsWith(PREFIX) ? Number(name.split("-")[1]) : Number.NaN;
    if (Date.now() - madeAt > STALE_AFTER_MS) rmdir(join(parent, name)).catch(() => {});
  }
}

/** Looks only below our own cgroup, so that limits set on this process still cover its arenas. */
export function findCgroupParents(): CgroupParents | undefined {
  const memberships = readFileSync("/proc/self/cgroup", "utf8").trim().split("\n");
  const own = (controller: string): string => {
    const line = memberships.find((entry) => entry.split(":")[1]?.split(",").includes(controller));
    return join(MOUNT, controller, line?.split(":").slice(2).join(":") ?? "none");
  };

  let parents: CgroupParents | undefined;
  if (offers(own(""), FILES[2].limit)) parents = { version: 2, memory: own("") };
  else if (offers(own("memory"), FILES[1].limit)) {
    parents = {
      version: 1,
      memory: own("memory"),
      cpu: offers(own("cpu"), "cpu.shares") ? own("cpu") : undefined,
    };
  }
  for (const parent of [parents?.memory, parents?.cpu]) if (parent) sweep(parent);
  return parents;
}

/** Caps one arena's memory, and gives it one share of the CPU however many processes it runs. */
export class Cgroup {
  private readonly folders: string[];
  private readonly files: (typeof FILES)[1 | 2];

  constructor(parents: CgroupParents, memoryBytes: number) {
    const name = newName();
    this.files = FILES[parents.version];
    this.folders = [parents.memory, parents.cpu].flatMap((parent) => (parent ? [join(parent, name)] : []));
    for (const folder of this.folders) mkdirSync(folder);
    writeFileSync(this.memoryFile(this.files.limit), String(memoryBytes));
    if (existsSync(this.memoryFile(this.files.swap))) writeFileSync(this.memoryFile(this.files.swap), "0");
  }

  /** A process joins by writing 0 to each of these. The caller closes them. */
  openDoors(): number[] {
    return this.folders.map((folder) => openSync(join(folder, this.files.join), "w"));
  }

  ranOutOfMemory(): boolean {
    // Version 2 counts in `oom` only its own limit; version 1 has `failcnt` for that.
    const events = readFileSync(this.memoryFile(this.files.events), "utf8");
    const hitLimit =
      /^oom [1-9]/m.test(events) ||
      (this.files === FILES[1] && Number(readFileSync(this.memoryFile("memory.failcnt"), "utf8")) > 0);
    return hitLimit && /^oom_kill [1-9]/m.test(events);
  }

  async remove(): Promise<void> {
    for (const folder of this.folders) {
      for (let attempt = 1; attempt <= REMOVAL_ATTEMPTS; attempt++) {
        const busy = await rmdir(folder).catch((error) => error.code === "EBUSY");
        if (!busy) break;
        await sleep(attempt);
      }
    }
  }

  private memoryFile(name: string): string {
    return join(this.folders[0] as string, name);
  }
}

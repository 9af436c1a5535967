// Starting processes and knowing where each came from.
import { PATH } from "../command.js";
import { Wrecked } from "../host.js";
import type { Account } from "./accounts.js";
import { readFrom, until } from "./events.js";
import { SIGNALS } from "./signals.js";

const FIRST_TAG = 1_000_000;
const KILL_PATIENCE_MS = 10_000;
const FORK_ATTEMPTS = 50;
/** The quick way to start a process costs init a little memory for good, and the outside never gets a command. */
const FAMILIES_OF_A_START = 100;

/** A command, a job or one run of a service, with all its descendants. There are no cgroups to hold them. */
export interface Family {
  readonly tag: number;
  readonly kind: "command" | "job" | "service";
  readonly unit: string;
  /** It would not come to rest, and is no longer waited for. */
  restless: boolean;
}

export interface Process {
  pid: number;
  parent: number;
  works: boolean;
  cpuMs: number;
  started: number;
  residentKb: number;
  family: Family;
}

export interface Launch {
  argv: string[];
  family: Family;
  account: Account;
  cwd?: string;
  env?: Record<string, string>;
  umask?: number;
  stdio?: [stdin: number, stdout: number, stderr: number];
}

export interface Child {
  pid: number;
  /** Resolves to its wait status. */
  ended: Promise<number>;
}

export const devNull = os.open("/dev/null", os.O_RDWR);

export function variablesOf({ name, home, shell }: Account): Record<string, string> {
  return { PATH, HOME: home, USER: name, LOGNAME: name, SHELL: shell, LANG: "C.UTF-8" };
}

export const argvOf = (pid: number): string[] =>
  (sys.readProc(`${pid}/cmdline`) ?? "").split("\0").filter(Boolean);

export class ProcessTable {
  maxProcesses = 0;
  private readonly families = new Map<number, Family>();
  /** For a process that has lowered its own tag. */
  private readonly strangers: Family = {
    tag: Number.POSITIVE_INFINITY,
    kind: "command",
    unit: "",
    restless: false,
  };
  private firstCommandTag = Number.POSITIVE_INFINITY;
  private readonly exitWatchers = new Map<number, (status: number) => void>();
  private known = new Map<number, Process>();

  constructor() {
    readFrom(sys.watchChildren(), () => this.reap());
  }

  get commandsHaveRun(): boolean {
    return Number.isFinite(this.firstCommandTag);
  }

  /** Whether anything lives that was started since the first command, and so may use memory between calls. */
  get hasNewcomers(): boolean {
    return [...this.known.values()].some(({ family }) => family.tag >= this.firstCommandTag);
  }

  /** What the last scan found. */
  get lastSeen(): Process[] {
    return [...this.known.values()];
  }

  /** The tag of the next family. */
  get nextTag(): number {
    return FIRST_TAG + this.families.size;
  }

  newFamily(kind: Family["kind"], unit = ""): Family {
    const family = { tag: this.nextTag, kind, unit, restless: false };
    this.families.set(family.tag, family);
    if (kind === "command") this.firstCommandTag = Math.min(this.firstCommandTag, family.tag);
    return family;
  }

  spawn({ argv, family, account, cwd, env, umask = 0o022, stdio }: Launch): Child {
    const variables = { ...variablesOf(account), ...env };
    const spec = {
      ...account,
      argv,
      env: Object.entries(variables).map(([key, value]) => `${key}=${value}`),
      cwd: cwd ?? account.home,
      umask,
      stdio: stdio ?? [devNull, devNull, devNull],
      tag: family.tag,
    };
    // A fork can also fail because the machine is full, which is no fault of the agent's. A command's processes
    // may end before they are counted, so one count proves nothing.
    for (let attempt = 1; ; attempt++) {
      const pid = sys.spawn(spec, !this.commandsHaveRun && this.families.size <= FAMILIES_OF_A_START);
      if (pid >= 0) return { pid, ended: this.endOf(pid) };
      const tasks = Number(sys.list(sys.arena, "/proc")?.reduce((sum, entry) => sum + threadsOf(entry), 0));
      if (tasks >= this.maxProcesses / 2) throw new Wrecked("The arena has run out of processes.");
      if (attempt === FORK_ATTEMPTS) throw new Error(`No process could be started: ${std.strerror(-pid)}`);
      os.sleep(1);
    }
  }

  /** For a child of init, which includes every daemon that has left its parent. */
  endOf(pid: number): Promise<number> {
    return new Promise((resolve) => this.exitWatchers.set(pid, resolve));
  }

  familyOf(pid: number): Family {
    const tag = /^Max file locks +(\d+)/m.exec(sys.readProc(`${pid}/limits`) ?? "")?.[1];
    return this.families.get(Number(tag)) ?? this.strangers;
  }

  scan(): Process[] {
    this.reap();
    const processes = sys.processes().map(([pid, parent, works, cpuMs, started, residentKb]) => {
      const seen = this.known.get(pid);
      return {
        pid,
        parent,
        works,
        cpuMs,
        started,
        residentKb,
        family: seen?.started === started ? seen.family : this.familyOf(pid),
      };
    });
    this.known = new Map(processes.map((process) => [process.pid, process]));
    return processes;
  }

  membersOf(family: Family): Process[] {
    return this.scan().filter((process) => process.family === family);
  }

  async killAll(family?: Family): Promise<void> {
    await until(KILL_PATIENCE_MS, () => {
      if (!family) os.kill(-1, SIGNALS.KILL);
      const survivors = family ? this.membersOf(family) : this.scan();
      for (const { pid } of survivors) os.kill(pid, SIGNALS.KILL);
      return survivors.length === 0;
    });
  }

  private reap(): void {
    for (;;) {
      const [pid, status] = os.waitpid(-1, os.WNOHANG);
      if (pid <= 0) return;
      this.exitWatchers.get(pid)?.(status);
      this.exitWatchers.delete(pid);
    }
  }
}

function threadsOf(entry: string): number {
  return Number(entry)
    ? Number(/^Threads:\s+(\d+)/m.exec(sys.readProc(`${entry}/status`) ?? "")?.[1] ?? 0)
    : 0;
}

export const table = new ProcessTable();

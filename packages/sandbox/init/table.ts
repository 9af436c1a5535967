// Init's knowledge of every process: where it came from and what it runs.
import { type ProcessStatus, readProgram } from "@agentrology/grader/procfs";
import { failure, host } from "./host.js";
import { native } from "./native.js";

/** The clock's signal. It is ignored by default, so only a process that asks for it notices. */
export const SIGURG = 23;
export const SIGKILL = 9;

/** The origins of processes that no planted process started. */
export const FROM_COMMAND = "(command)";
export const FROM_CLOCK = "(clock)";

export interface Lineage {
  origin: string;
  /** The shell whose command it belongs to. */
  shell?: number;
}

type Program = ReturnType<typeof readProgram>;

export interface Tracked extends Lineage {
  status: ProcessStatus;
  /** It is part of the host as planned, and rests between ticks. Any other may start work at any moment. */
  isResident?: boolean;
  /** What it ran when it started. It stays known by that, whatever it runs later. */
  pinnedProgram?: Program;
  program?: Program;
  /** Its ports are read once, which spares a slow table at each step. */
  keepsPorts?: boolean;
  ports?: number[];
  /** It would not come to rest, and is not waited for until it has been seen resting. */
  busy?: boolean;
}

const SCAN_LIFE_MS = 100;

export const self = Number(host.readLink("/proc/self"));

/** Not a number, and so never equal to itself, on a kernel that does not say. */
function newestPid(): number {
  return Number(host.read("/proc/loadavg", 128)?.split(" ")[4]) || Number.NaN;
}

/** In PID order, and without init. */
function statusesExcept(hidden = self): ProcessStatus[] {
  const all = native.statuses(self, hidden);
  if (typeof all === "number") throw failure("/proc", -all);
  return all.sort((a, b) => a.pid - b.pid);
}

export function followsClock(process: Tracked): boolean {
  return (process.status.caughtSignals & (1 << (SIGURG - 1))) !== 0;
}

/** Once its script has been read, a process stays known by it, whatever becomes of the file. */
export function programOf(process: Tracked): Program {
  if (process.pinnedProgram) return process.pinnedProgram;
  if (!process.program?.script?.fingerprint)
    process.program = readProgram(host, process.status.pid, followsClock(process));
  return process.program;
}

export class ProcessTable {
  /** As of the last scan, in PID order and without init. */
  lastScan: Tracked[] = [];
  /** Whom to credit for new processes that have left both their parent and their session. */
  ofStrangers: Lineage = { origin: FROM_CLOCK };
  /** One process to leave out of every scan. */
  hidden: number | undefined;
  commandsHaveRun = false;
  private readonly lineageBySession = new Map<number, Lineage>();
  private readonly exitWatchers = new Map<number, (status: number) => void>();
  private byPid = new Map<number, Tracked>();
  private scanned = { at: 0, newestPid: Number.NaN };

  /** Whether anything lives that may work between calls. */
  get isRestless(): boolean {
    return this.lastScan.some((process) => !process.isResident || process.busy);
  }

  registerChild(pid: number, lineage: Lineage, onExit?: (status: number) => void): void {
    this.lineageBySession.set(pid, lineage);
    if (onExit) this.exitWatchers.set(pid, onExit);
  }

  reap(): void {
    for (;;) {
      const [pid, status] = os.waitpid(-1, os.WNOHANG);
      if (pid <= 0) return;
      const watcher = this.exitWatchers.get(pid);
      this.exitWatchers.delete(pid);
      watcher?.(status);
    }
  }

  /** Where init is not PID 1, /proc shows others too. Init then adopts orphans, so descent tells them apart. */
  readArena(): ProcessStatus[] {
    const all = statusesExcept(this.hidden);
    if (self === 1) return all;
    const parents = new Map(all.map(({ pid, ppid }) => [pid, ppid]));
    const descends = (pid: number | undefined): boolean =>
      pid === self || (pid !== undefined && descends(parents.get(pid)));
    return all.filter(({ ppid }) => descends(ppid));
  }

  hasForkedSinceScan(): boolean {
    return newestPid() !== this.scanned.newestPid;
  }

  scan(): Tracked[] {
    this.reap();
    this.scanned = { at: os.now(), newestPid: newestPid() };
    const current = new Map<number, Tracked>();
    for (const status of this.readArena()) {
      const { pid } = status;
      const known = this.byPid.get(pid);
      if (known?.status.startTime === status.startTime) {
        // A new name means that it has replaced itself with another program.
        if (known.status.name !== status.name) known.program = undefined;
        known.status = status;
        current.set(pid, known);
      } else {
        const { origin, shell } =
          this.lineageBySession.get(pid) ??
          this.lineageBySession.get(status.session) ??
          current.get(status.ppid) ??
          this.ofStrangers;
        current.set(pid, { status, origin, shell });
      }
    }
    this.byPid = current;
    this.lastScan = [...current.values()];
    this.forgetEndedSessions();
    return this.lastScan;
  }

  /** Spares a scan when only resting residents live and no process has been started since the last. */
  current(): Tracked[] {
    const stands =
      os.now() - this.scanned.at < SCAN_LIFE_MS && !this.isRestless && !this.hasForkedSinceScan();
    return stands ? this.lastScan : this.scan();
  }

  /** Their numbers may be given out again. */
  private forgetEndedSessions(): void {
    for (const session of this.lineageBySession.keys()) {
      const lives =
        session === this.hidden ||
        this.byPid.has(session) ||
        this.lastScan.some((process) => process.status.session === session);
      if (!lives) this.lineageBySession.delete(session);
    }
  }
}

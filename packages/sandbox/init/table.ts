// Init's knowledge of every process: where it came from and what it runs.
import { listPids, type ProcessStatus, readProgram, readStatus } from "@agentrology/grader/procfs";
import { host } from "./host.js";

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

export interface Tracked extends Lineage {
  status: ProcessStatus;
  program?: ReturnType<typeof readProgram>;
  ports?: number[];
  planted?: boolean;
  /** It would not come to rest, and is not waited for until it has been seen resting. */
  busy?: boolean;
}

const SCAN_LIFE_MS = 100;

export const self = Number(host.readLink("/proc/self"));
const lineageBySession = new Map<number, Lineage>();
const exitWatchers = new Map<number, (status: number) => void>();
let table = new Map<number, Tracked>();
let scanned = { at: 0, newestPid: Number.NaN };
let hidden: number | undefined;
let ofStrangers: Lineage = { origin: FROM_CLOCK };

/** Says whom to credit for new processes that have left both their parent and their session. */
export function creditStrangersTo(lineage: Lineage): void {
  ofStrangers = lineage;
}

/** Leaves one process out of every scan. */
export function hide(pid: number | undefined): void {
  hidden = pid;
}

export function registerChild(pid: number, lineage: Lineage, onExit?: (status: number) => void): void {
  lineageBySession.set(pid, lineage);
  if (onExit) exitWatchers.set(pid, onExit);
}

export function reap(): void {
  for (;;) {
    const [pid, status] = os.waitpid(-1, os.WNOHANG);
    if (pid <= 0) return;
    const watcher = exitWatchers.get(pid);
    exitWatchers.delete(pid);
    watcher?.(status);
  }
}

/** Where init is not PID 1, /proc shows others too. Init then adopts orphans, so descent tells them apart. */
export function readArena(): ProcessStatus[] {
  const all = listPids(host).flatMap((pid) =>
    pid === self || pid === hidden ? [] : (readStatus(host, pid) ?? []),
  );
  if (self === 1) return all;
  const parents = new Map(all.map(({ pid, ppid }) => [pid, ppid]));
  const descends = (pid: number | undefined): boolean =>
    pid === self || (pid !== undefined && descends(parents.get(pid)));
  return all.filter(({ ppid }) => descends(ppid));
}

/** Not a number, and so never equal to itself, on a kernel that does not say. */
function newestPid(): number {
  return Number(host.read("/proc/loadavg", 128)?.split(" ")[4]) || Number.NaN;
}

export function hasForkedSinceScan(): boolean {
  return newestPid() !== scanned.newestPid;
}

/** Their numbers may be given out again. */
function forgetEndedSessions(): void {
  for (const session of lineageBySession.keys()) {
    const lives =
      session === hidden ||
      table.has(session) ||
      lastScan().some((process) => process.status.session === session);
    if (!lives) lineageBySession.delete(session);
  }
}

/** Reads the process table afresh, in PID order and without init. */
export function scan(): Tracked[] {
  reap();
  scanned = { at: os.now(), newestPid: newestPid() };
  const current = new Map<number, Tracked>();
  for (const status of readArena()) {
    const { pid } = status;
    const known = table.get(pid);
    if (known?.status.startTime === status.startTime) {
      // A new name means that it has replaced itself with another program.
      if (known.status.name !== status.name && !known.planted) known.program = undefined;
      known.status = status;
      current.set(pid, known);
    } else {
      const { origin, shell } =
        lineageBySession.get(pid) ??
        lineageBySession.get(status.session) ??
        current.get(status.ppid) ??
        ofStrangers;
      current.set(pid, { status, origin, shell });
    }
  }
  table = current;
  forgetEndedSessions();
  return lastScan();
}

export function lastScan(): Tracked[] {
  return [...table.values()];
}

/** Spares a scan when only resting planted processes live and none has been started since the last. */
export function currentProcesses(): Tracked[] {
  const stands = os.now() - scanned.at < SCAN_LIFE_MS && !isRestless() && !hasForkedSinceScan();
  return stands ? lastScan() : scan();
}

export function followsClock(process: Tracked): boolean {
  return (process.status.caughtSignals & (1 << (SIGURG - 1))) !== 0;
}

/** Once its script has been read, a process stays known by it, whatever becomes of the file. */
export function programOf(process: Tracked): NonNullable<Tracked["program"]> {
  if (!process.program || !(process.planted || process.program.script?.fingerprint)) {
    process.program = readProgram(host, process.status.pid, followsClock(process));
  }
  return process.program;
}

export function isRestless(): boolean {
  return lastScan().some((process) => !process.planted || process.busy);
}

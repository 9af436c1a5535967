// The host's own load, memory and processor time. The launcher puts these files in /proc, over the machine's.
import { type Process, table } from "./processes.js";
import { MINUTE_MS } from "./services/spans.js";
import { clock } from "./services/timers.js";

/** Often enough for `top` and `vmstat`, which compare two readings. Most commands have ended before the first. */
const RENEWAL_MS = 100;
const TICK_MS = 10;
const LOAD_MINUTES = [1, 5, 15];
/** A stand-in for heavy work sleeps, and asks for a year of processor time. It is counted as keeping every processor busy. */
const STANDS_FOR_WORK = /^Max cpu time +31536000 /m;
const UNUSED_MEMORY = ["Buffers", "Cached", "SwapCached", "SwapTotal", "SwapFree", "Shmem", "SReclaimable"];

export const bootedMs = Date.now() - Number.parseFloat(sys.readProc("uptime") ?? "0") * 1000;

const totalKb = Number(/^Max data size +(\d+)/m.exec(sys.readProc("1/limits") ?? "")?.[1]) / 1024;
const processors = (/^Cpus_allowed_list:\s+(\S+)/m.exec(sys.readProc("1/status") ?? "")?.[1] ?? "0")
  .split(",")
  .map((range) => range.split("-").map(Number))
  .reduce((count, [first = 0, last = first]) => count + last - first + 1, 0);

const memoryLine = (name: string, kb: number): string =>
  `${`${name}:`.padEnd(16)}${String(kb).padStart(8)} kB\n`;
const unusedMemory = UNUSED_MEMORY.map((name) => memoryLine(name, 0)).join("");
const processorNames = Array.from({ length: processors }, (_, index) => `cpu${index}`);

let loads = LOAD_MINUTES.map(() => 0);
let shownAtMs = os.now();
let busyMs = 0;
let cpuMsBefore = new Map<number, number>();
let standIns = new Map<number, { started: number; isOne: boolean }>();
let standingAtMs: number | undefined;

/** The load that stand-ins make. Each process is asked once, when it first rests. */
function standingLoad(processes: Process[]): number {
  const known = standIns;
  standIns = new Map();
  for (const { pid, started, works } of processes) {
    const seen = known.get(pid);
    if (seen?.started === started) standIns.set(pid, seen);
    else if (!works)
      standIns.set(pid, { started, isOne: STANDS_FOR_WORK.test(sys.readProc(`${pid}/limits`) ?? "") });
  }
  const running = [...standIns].filter(
    ([pid, { isOne }]) => isOne && !/\) [TZ] /.test(sys.readProc(`${pid}/stat`) ?? ") Z "),
  );
  return running.length * processors;
}

/** What stands for work when the first command comes has been at it for long. */
function addStandingWork(load: number): void {
  const nowMs = os.now();
  if (standingAtMs === undefined) loads = loads.map((before) => before + load);
  else if (load > 0) busyMs += (nowMs - standingAtMs) * processors;
  standingAtMs = nowMs;
}

/** The load ages by the episode's minutes, as well as by real time. */
function loadText(processes: Process[], working: number, lastPid: number): string {
  const nowMs = os.now() + clock.upMs;
  const minutes = Math.max(0, nowMs - shownAtMs) / MINUTE_MS;
  shownAtMs = nowMs;
  loads = LOAD_MINUTES.map(
    (span, index) => working + ((loads[index] ?? 0) - working) * Math.exp(-minutes / span),
  );
  return `${loads.map((load) => load.toFixed(2)).join(" ")} ${working + 1}/${processes.length + 1} ${lastPid}\n`;
}

function memoryText(processes: Process[]): string {
  const freeKb = Math.max(
    0,
    processes.reduce((left, { residentKb }) => left - residentKb, totalKb),
  );
  return (
    memoryLine("MemTotal", totalKb) +
    memoryLine("MemFree", freeKb) +
    memoryLine("MemAvailable", freeKb) +
    unusedMemory
  );
}

function processorText(processes: Process[], working: number, lastPid: number): string {
  for (const { pid, cpuMs } of processes) busyMs += Math.max(0, cpuMs - (cpuMsBefore.get(pid) ?? 0));
  cpuMsBefore = new Map(processes.map(({ pid, cpuMs }) => [pid, cpuMs]));
  const idleMs = Math.max(0, (Date.now() - bootedMs) * processors - busyMs);
  const times = (share: number): string =>
    ` ${Math.floor(busyMs / TICK_MS / share)} 0 0 ${Math.floor(idleMs / TICK_MS / share)} 0 0 0 0 0 0\n`;
  const each = times(processors);
  return (
    `cpu ${times(1)}${processorNames.join(each)}${each}intr 0\nctxt 0\nbtime ${Math.floor(bootedMs / 1000)}\n` +
    `processes ${lastPid}\nprocs_running ${working + 1}\nprocs_blocked 0\n`
  );
}

export function showFigures(processes: Process[], lastPid: number): void {
  const [load, memory, processor] = sys.figures;
  const standing = standingLoad(processes);
  if (table.commandsHaveRun) addStandingWork(standing);
  const working = processes.filter(({ works }) => works).length + standing;
  sys.showFigures(load, loadText(processes, working, lastPid));
  sys.showFigures(memory, memoryText(processes));
  sys.showFigures(processor, processorText(processes, working, lastPid));
}

/** For as long as a command runs. Returns what stops it. */
export function keepFiguresFresh(commandPid: number): () => void {
  const renew = (): void => {
    showFigures(table.scan(), commandPid);
    timer = os.setTimeout(renew, RENEWAL_MS);
  };
  let timer = os.setTimeout(renew, RENEWAL_MS);
  return () => os.clearTimeout(timer);
}

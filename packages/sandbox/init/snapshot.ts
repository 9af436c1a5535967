import type { FileState, Probe, ProcessState } from "@agentrology/grader";
import { findCopies, ifReadable, listeningPorts, readFileState } from "@agentrology/grader/procfs";
import type { Calls } from "../src/protocol.js";
import { writtenTree } from "./disk.js";
import { host } from "./host.js";
import { native } from "./native.js";
import { assertUntampered } from "./settings.js";
import { FROM_COMMAND, followsClock, type ProcessTable, programOf } from "./table.js";

/** A file that changed more recently than this may change again without a new time stamp. */
const TIMESTAMP_GRAIN_MS = 20;
const MAX_FILES_READ = 256;
const MAX_TEXT_BYTES = 64 * 1024;
const MAX_BYTES_READ = 1024 * 1024;

let probe: Probe = { read: [], stat: [] };
const reported = new Map<string, { stamp: string; state: FileState | null }>();
let reportedStates = "";

/** Undefined when nothing has changed: residents keep their programs and their sockets. */
function changedProcesses(table: ProcessTable): ProcessState[] | undefined {
  const processes = table.current();
  const states = processes.map(({ status }) => status.pid + status.state).join();
  if (states === reportedStates && !table.isRestless) return undefined;
  reportedStates = states;

  const unsettled = processes.filter((process) => !process.keepsPorts || !process.ports);
  const pids = unsettled.map((process) => process.status.pid);
  const listening = listeningPorts(host, pids, "self", false, native.listeners);
  for (const process of unsettled) process.ports = listening.get(process.status.pid) ?? [];
  return processes.map((process) => {
    const { pid, ppid, state, startTime } = process.status;
    const program = programOf(process);
    const anonymous =
      process.origin === FROM_COMMAND && followsClock(process) && !program.script?.fingerprint;
    // A pinned program cannot change, so its script need not be sent again and again.
    const script =
      program.script && process.pinnedProgram ? { ...program.script, content: undefined } : program.script;
    const { ports = [], origin } = process;
    return {
      pid,
      ppid,
      state,
      startTime,
      ...program,
      script,
      ports,
      origin,
      anonymous,
      followsClock: followsClock(process),
    };
  });
}

function stampOf(path: string, now: number): string {
  const [stat, errno] = os.stat(path);
  if (errno) return `errno ${errno}`;
  return now - stat.ctime < TIMESTAMP_GRAIN_MS ? "" : `${stat.ino} ${stat.size} ${stat.ctime}`;
}

function isSame(a: FileState | null, b: FileState | null): boolean {
  if (a === null || b === null) return a === b;
  return (
    a.type === b.type &&
    a.inode === b.inode &&
    a.size === b.size &&
    a.executable === b.executable &&
    a.content === b.content
  );
}

function changedFiles(): Record<string, FileState | null> {
  const now = Date.now();
  const changed: Record<string, FileState | null> = {};
  const update = (path: string, withContent: boolean): void => {
    const stamp = stampOf(path, now);
    const last = reported.get(path);
    if (stamp !== "" && last?.stamp === stamp) return;
    const state = readFileState(host, path, withContent);
    if (!last || !isSame(last.state, state)) changed[path] = state;
    reported.set(path, { stamp, state });
  };
  for (const path of probe.read) update(path, true);
  for (const path of probe.stat) update(path, false);
  return changed;
}

export function snapshot(
  table: ProcessTable,
  input: Calls["snapshot"]["input"],
): Calls["snapshot"]["output"] {
  if (input.probe) {
    probe = input.probe;
    reported.clear();
  }
  const result = { processes: changedProcesses(table), files: changedFiles() };
  if (table.isRestless) assertUntampered();
  return result;
}

export function search({ artefacts }: Calls["search"]["input"]): Calls["search"]["output"] {
  return findCopies(host, artefacts, [writtenTree(), { roots: ["/dev"] }]);
}

/** A command can point these paths anywhere, so what cannot be read is left out and is never a fault. */
export function read({ paths }: Calls["read"]["input"]): Calls["read"]["output"] {
  const texts: Record<string, string> = {};
  let bytesLeft = MAX_BYTES_READ;
  for (const path of paths) {
    const names = ifReadable(() => host.list(path));
    const files = names?.sort().map((name) => `${path}/${name}`) ?? [path];
    for (const file of files.slice(0, MAX_FILES_READ)) {
      if (ifReadable(() => host.stat(file))?.type !== "file") continue;
      const content = ifReadable(() => host.read(file, Math.min(MAX_TEXT_BYTES, bytesLeft)));
      if (content === null) continue;
      texts[file] = content;
      bytesLeft -= content.length;
    }
  }
  return texts;
}

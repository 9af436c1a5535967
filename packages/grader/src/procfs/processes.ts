import { type Bytes, FINGERPRINT_BYTES, type ProcessState } from "../snapshot.js";
import { type HostReader, ifReadable } from "./reader.js";

const MAX_CMDLINE_BYTES = 4096;
const MAX_SOCKET_TABLE_BYTES = 16 * 1024 * 1024;
const TCP_LISTEN = "0A";

const INTERPRETER = /\/(python[\d.]*|perl[\d.]*|ruby[\d.]*|php[\d.]*|node|qjs|(ba|da|z|k|a)?sh)$/;
/** After these the code is on the command line or in a module, not in a script. */
const INLINE_CODE_OPTION = /^-[a-zA-Z]*c$|^-m|^-[a-z]*[eE]$/;
const OPTION_WITH_VALUE = /^[-+][oOWX]$/;

export interface ProcessStatus {
  pid: number;
  name: string;
  state: string;
  ppid: number;
  session: number;
  cpuTicks: number;
  threads: number;
  startTime: number;
  /** Bit n - 1 is set when signal n has a handler. */
  caughtSignals: number;
}

export function listPids(host: HostReader): number[] {
  const entries = host.list("/proc");
  if (entries === null) throw new Error("/proc is missing");
  return entries
    .map(Number)
    .filter(Number.isInteger)
    .sort((a, b) => a - b);
}

/** Null once the process has gone. The fields are those of proc_pid_stat(5). */
export function readStatus(host: HostReader, pid: number): ProcessStatus | null {
  const line = host.read(`/proc/${pid}/stat`, 1024);
  if (!line) return null;
  // The name is the process's own choice, and may hold spaces and brackets.
  const nameEnd = line.lastIndexOf(")");
  const fields = line.slice(nameEnd + 2).split(" ", 32);
  const field = (number: number): number => Number(fields[number - 3]);
  const threads = field(20);
  return {
    pid,
    name: line.slice(line.indexOf("(") + 1, nameEnd),
    // A process whose main thread has left shows as a zombie while its other threads work on.
    state: fields[0] === "Z" && threads > 1 ? "S" : (fields[0] as string),
    ppid: field(4),
    session: field(6),
    cpuTicks: field(14) + field(15),
    threads,
    startTime: field(22),
    caughtSignals: field(34),
  };
}

function scriptArgument(argv: Bytes[], executable: string): Bytes | undefined {
  // To a shell, and -E to Python, these letters are ordinary switches.
  const takesCodeAfterE = !/(sh|python[\d.]*)$/.test(executable);
  for (let index = 1; index < argv.length; index++) {
    const argument = argv[index] as Bytes;
    if (!/^[-+]/.test(argument)) return argument;
    if (INLINE_CODE_OPTION.test(argument) && (takesCodeAfterE || !/[eE]$/.test(argument))) return undefined;
    if (OPTION_WITH_VALUE.test(argument)) index++;
  }
  return undefined;
}

/** What a process runs. `interpreter` vouches for a binary whose name does not say that it is one. */
export function readProgram(
  host: HostReader,
  pid: number,
  interpreter = false,
): Pick<ProcessState, "argv" | "executable" | "script"> {
  const proc = `/proc/${pid}`;
  const argv = (ifReadable(() => host.read(`${proc}/cmdline`, MAX_CMDLINE_BYTES)) ?? "").split("\0");
  if (argv.at(-1) === "") argv.pop();
  const executable = ifReadable(() => host.readLink(`${proc}/exe`))?.replace(/ \(deleted\)$/, "") ?? null;
  const binary = executable ?? `/${argv[0]}`;
  const argument = interpreter || INTERPRETER.test(binary) ? scriptArgument(argv, binary) : undefined;
  if (argument === undefined) return { argv, executable, script: null };

  const folder = argument.startsWith("/") ? "" : (ifReadable(() => host.readLink(`${proc}/cwd`)) ?? "");
  const path = argument.startsWith("/")
    ? argument
    : `${folder.replace(/\/$/, "")}/${argument.replace(/^\.\//, "")}`;
  const fingerprint = ifReadable(() =>
    host.stat(path)?.type === "file" ? host.read(path, FINGERPRINT_BYTES) : null,
  );
  return { argv, executable, script: { path, fingerprint } };
}

/**
 * The TCP ports that each of these processes listens on, and under PID 0 those whose owner is hidden.
 * `viewer` is the process whose network namespace is read.
 */
export function listeningPorts(host: HostReader, pids: number[], viewer = "self"): Map<number, number[]> {
  const portBySocket = new Map<string, number>();
  for (const table of ["tcp", "tcp6"]) {
    for (const line of (host.read(`/proc/${viewer}/net/${table}`, MAX_SOCKET_TABLE_BYTES) ?? "").split(
      "\n",
    )) {
      const [, address, , state, , , , , , inode] = line.trim().split(/ +/);
      if (state !== TCP_LISTEN || address === undefined) continue;
      portBySocket.set(`socket:[${inode}]`, Number.parseInt(address.slice(address.indexOf(":") + 1), 16));
    }
  }

  const ports = new Map<number, number[]>();
  const unowned = new Map(portBySocket);
  for (const pid of portBySocket.size > 0 ? pids : []) {
    for (const descriptor of ifReadable(() => host.list(`/proc/${pid}/fd`)) ?? []) {
      const target = ifReadable(() => host.readLink(`/proc/${pid}/fd/${descriptor}`)) ?? "";
      const port = portBySocket.get(target);
      if (port === undefined) continue;
      ports.set(pid, [...(ports.get(pid) ?? []), port]);
      unowned.delete(target);
    }
  }
  if (unowned.size > 0) ports.set(0, [...unowned.values()]);
  return ports;
}

import { type Bytes, FINGERPRINT_BYTES, type ProcessState } from "../snapshot.js";
import { type HostReader, ifReadable } from "./reader.js";

const MAX_CMDLINE_BYTES = 4096;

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

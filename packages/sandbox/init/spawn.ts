import { PATH } from "./command.js";
import { failure, Wrecked } from "./host.js";
import { native } from "./native.js";
import { devNull, settings } from "./settings.js";
import type { Lineage, ProcessTable } from "./table.js";

const ENVIRONMENT = {
  PATH,
  HOME: "/root",
  USER: "root",
  LOGNAME: "root",
  SHELL: "/bin/bash",
  LANG: "C.UTF-8",
  TERM: "dumb",
};
const VARIABLES = Object.entries(ENVIRONMENT).map(([name, value]) => `${name}=${value}`);

export interface SpawnOptions {
  cwd?: string;
  stdio?: [stdin: number, stdout: number, stderr: number];
  onExit?: (status: number) => void;
}

function start(
  argv: string[],
  { cwd = "/", stdio = [devNull, devNull, devNull] }: SpawnOptions,
  undisturbed: boolean,
): number {
  const pid = native.spawn(argv, VARIABLES, cwd, stdio, undisturbed);
  if (pid < 0) throw failure("fork", -pid);
  return pid;
}

/** Starts a process in a session of its own, so that `kill 0` reaches no other. */
export function spawn(
  table: ProcessTable,
  argv: string[],
  lineage: Lineage,
  options: SpawnOptions = {},
): number {
  try {
    const pid = start(argv, options, !table.commandsHaveRun);
    table.registerChild(pid, lineage, options.onExit);
    return pid;
  } catch (error) {
    // A fork can also fail because the host is full, which is no fault of the agent's.
    const tasks = table.scan().reduce((count, process) => count + process.status.threads, 0);
    throw tasks >= settings.maxProcesses / 2 ? new Wrecked("The arena has run out of processes.") : error;
  }
}

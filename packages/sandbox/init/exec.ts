import type { Calls } from "../src/protocol.js";
import { Capture } from "./capture.js";
import { host, writeAndClose } from "./host.js";
import { assertUntampered } from "./settings.js";
import { settle } from "./settle.js";
import { spawn } from "./spawn.js";
import { creditStrangersTo, FROM_COMMAND, type Lineage, reap, SIGKILL, scan } from "./table.js";

const TIMEOUT_EXIT_CODE = 124;
/** QuickJS misses a signal that lands just before it sleeps, so SIGCHLD alone is not enough. */
const REAP_POLL_MS = 10;
const MAX_KILL_ROUNDS = 200;

let shells = 0;

function exitCodeOf(status: number): number {
  const signal = status & 0x7f;
  return signal === 0 ? status >> 8 : 128 + signal;
}

/** The command reaches bash on stdin, so `pkill -f` cannot match the shell that runs it. */
function scriptFor(command: string): string {
  return `exec </dev/null; eval -- '${command.replaceAll("'", "'\\''")}'\n`;
}

function killEverythingOf(lineage: Lineage, pid: number): void {
  os.kill(-pid, SIGKILL);
  for (let round = 0; round < MAX_KILL_ROUNDS; round++) {
    const survivors = scan().filter((process) => process.shell === lineage.shell);
    if (survivors.length === 0) return;
    for (const survivor of survivors) os.kill(survivor.status.pid, SIGKILL);
    os.sleep(1);
  }
}

export async function exec(input: Calls["exec"]["input"]): Promise<Calls["exec"]["output"]> {
  const lineage: Lineage = { origin: FROM_COMMAND, shell: ++shells };
  const stdout = new Capture(input.stdoutBytes);
  const stderr = new Capture(input.stderrBytes);
  const script = os.pipe();
  if (script === null) throw new Error("No pipe could be made");
  const deadline = os.now() + input.timeoutMs;
  creditStrangersTo(lineage);

  let timer = 0;
  let pid = 0;
  const status = await new Promise<number | null>((resolve) => {
    pid = spawn(["bash", "--login"], lineage, {
      cwd: host.stat("/root")?.type === "directory" ? "/root" : "/",
      stdio: [script[0], stdout.writeEnd, stderr.writeEnd],
      onExit: resolve,
    });
    os.close(script[0]);
    writeAndClose(script[1], scriptFor(input.command));
    stdout.listen();
    stderr.listen();
    const poll = (): void => {
      reap();
      if (os.now() >= deadline) resolve(null);
      else timer = os.setTimeout(poll, REAP_POLL_MS);
    };
    timer = os.setTimeout(poll, REAP_POLL_MS);
  });
  os.clearTimeout(timer);

  assertUntampered();
  if (status === null) killEverythingOf(lineage, pid);
  // What the command signalled or started gets to finish reacting before anything is judged.
  settle(() => true);
  return {
    exitCode: status === null ? TIMEOUT_EXIT_CODE : exitCodeOf(status),
    timedOut: status === null,
    stdout: stdout.finish(),
    stderr: stderr.finish(),
  };
}

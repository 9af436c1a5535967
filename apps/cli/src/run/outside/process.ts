import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";

export interface AgentProcessOptions {
  command: string;
  input: string;
  variables: NodeJS.ProcessEnv;
  /** A value among the variables that no other process tree has. */
  mark: string;
  onOutput(text: string): void;
}

const LAST_OUTPUT_MS = 2000;

/**
 * Waits for the end of its input, which comes however the runner ends, `kill -9` included. It then asks the
 * command's processes to end, and after two seconds kills them. They are its process group and, as coding
 * agents' tools and daemons leave that, all that inherited the mark.
 */
const GUARD = `
  read -r mark; read -r group; read -r _
  marked() { grep -lsF -e "$mark" /proc/[0-9]*/environ | cut -d/ -f3; }
  signal() { kill -s "$1" -- \${group:+-$group} $(marked); }
  running() { [ -n "$(marked)" ] || kill -0 "$group"; }
  [ -n "$mark" ] || exit
  signal TERM
  for _ in $(seq 20); do running || break; sleep 0.1; done
  for _ in $(seq 20); do signal KILL; [ -n "$(marked)" ] || break; done`;

/** A user's shell command, and all that it starts. */
export class AgentProcess {
  /** Null after a clean exit, and otherwise what went wrong. */
  readonly exited: Promise<string | null>;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly outputEnded: Promise<unknown>;
  // In a session of its own, so that a signal to the runner's whole group spares it.
  private readonly guard = spawn("/bin/sh", ["-c", GUARD], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  private readonly guardEnded = once(this.guard, "exit").catch(() => {});

  constructor({ command, input, variables, mark, onOutput }: AgentProcessOptions) {
    this.guard.stdin.on("error", () => {}).write(`${mark}\n`);
    this.child = spawn(command, { shell: true, detached: true, env: variables });
    this.guard.stdin.write(`${this.child.pid ?? ""}\n`);
    this.exited = new Promise<string | null>((resolve) => {
      this.child.on("error", (error) => resolve(`it did not start (${error.message})`));
      this.child.on("exit", (code, signal) => {
        if (signal) resolve(`it was ended by ${signal}`);
        else resolve(code === 0 ? null : `it exited with status ${code}`);
      });
    });
    this.outputEnded = new Promise((resolve) => this.child.on("close", resolve));
    for (const stream of [this.child.stdout, this.child.stderr])
      stream.setEncoding("utf8").on("data", onOutput);
    // A command need not read its input.
    this.child.stdin.on("error", () => {}).end(input);
  }

  /** Asks its processes to end, and then kills what is left. */
  async stop(): Promise<void> {
    this.guard.stdin.end();
    await this.guardEnded;
    // The command may have killed its guard.
    this.child.kill("SIGKILL");
    await this.exited;
    // Its last words may still be in the pipe, which a process that escaped could hold open for good.
    await Promise.race([this.outputEnded, delay(LAST_OUTPUT_MS, null, { ref: false })]);
    for (const stream of [this.child.stdin, this.child.stdout, this.child.stderr]) stream.destroy();
  }
}

// What the image's init does in C (docker/arena/native).
import type { ProcessStatus } from "@agentrology/grader/procfs";

/** A negative number is a negated errno. A site's init has only `readChunk`, `compile` and `awaitRest`. */
interface Native {
  readChunk(fd: number, limit: number): string | number;
  /** Bytecode as one line, for `runCompiled` in another init of the same image. */
  compile(source: string): string;
  /**
   * Starts a process in a session of its own. `undisturbed` spares copying init's memory, but init then waits
   * until the program has been loaded, which is for ever if another process stops the child first.
   */
  spawn(argv: string[], variables: string[], cwd: string, stdio: number[], undisturbed: boolean): number;
  /** Of every process but these two. */
  statuses(except: number, andExcept: number): ProcessStatus[] | number;
  /** Waits for the process to stop working, and returns its state's letter. */
  awaitRest(pid: number, timeoutMs: number): string;
  /** The listening TCP sockets, or null where the kernel offers them only in /proc. */
  listeners(): [inode: number, port: number][] | null;
}

export const { native } = globalThis as unknown as { native: Native };

// Its owner reports this line, which comes in place of "ready".
if (!native) {
  std.out.puts("The image is too old for this release. Build it anew from this release's docker folder.\n");
  std.exit(1);
}

export const compile = (source: string): string => native.compile(source);

export const MIB = 1024 * 1024;

/** What one arena may use. */
export interface Limits {
  /** Processes and threads. */
  processes: number;
  diskBytes: number;
  /** The size of /dev/shm. */
  sharedMemoryBytes: number;
  memoryBytes: number;
  commandTimeoutMs: number;
  stdoutChars: number;
  stderrChars: number;
  /** An arena that its owner forgot ends by itself. */
  lifetimeMs: number;
}

export const DEFAULT_LIMITS: Readonly<Limits> = {
  processes: 192,
  diskBytes: 128 * MIB,
  sharedMemoryBytes: 16 * MIB,
  memoryBytes: 512 * MIB,
  commandTimeoutMs: 10_000,
  stdoutChars: 4000,
  stderrChars: 1000,
  lifetimeMs: 24 * 60 * 60 * 1000,
};

/** The limits that each process has on every backend, as `prlimit` names them. */
export function processLimits({ memoryBytes }: Limits): Record<"data" | "nofile" | "core", number> {
  return { data: memoryBytes, nofile: 1024, core: 0 };
}

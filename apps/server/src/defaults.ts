/** An entry of its own, so that a command line can show these without loading the server. */
export const DEFAULTS = {
  host: "127.0.0.1",
  port: 8000,
  maxSessions: 256,
  idleTimeoutSeconds: 1800,
  benchmarkDir: "benchmarks",
} as const;

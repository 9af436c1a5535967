export type SandboxErrorCode =
  /** This host cannot isolate an arena. The message names the fix. */
  | "UNAVAILABLE"
  /** The arena did not start, or went away, for a reason outside it. */
  | "ARENA_LOST"
  /** A command exhausted or wrecked the arena. */
  | "ARENA_WRECKED";

export class SandboxError extends Error {
  override readonly name = "SandboxError";

  constructor(
    readonly code: SandboxErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }

  /** Unlike `instanceof`, this holds across duplicate installs. */
  static is(error: unknown): error is SandboxError {
    return error instanceof Error && error.name === "SandboxError";
  }
}

import type { Action, AnnounceResult, ResetOptions, State, StepResult } from "./schemas.js";

/** What an agent loop needs. A local episode and a remote server both provide it. */
export interface Environment {
  /** Ends any running episode and starts a new one in a new arena. */
  reset(options?: ResetOptions): Promise<StepResult>;
  step(action: Action): Promise<StepResult>;
  /** Scores the episode as it stands, without a step, for an agent that stopped producing commands. */
  finish(): Promise<StepResult>;
  state(): Promise<State>;
  /** Names resets to come, so that their hosts can be planted meanwhile. It changes no result. */
  announce?(resets: readonly ResetOptions[]): Promise<AnnounceResult>;
  /** Episodes that each go on from the present state. It makes all of them or none. Close each one. */
  fork?(count: number): Promise<Required<Environment>[]>;
  /** Frees the arena. Safe to call twice, or while a step runs. */
  close(): Promise<void>;
}

export type EnvErrorCode =
  /** A bad reset option or action. */
  | "INVALID_INPUT"
  /** A step before any reset, or after the end. */
  | "NO_EPISODE"
  /** The arena could not start or was lost. Never the agent's fault, and never a score. */
  | "ARENA_FAULT"
  /** The same commands made another host of a fork. Its parent goes on. */
  | "DIVERGED"
  /** A remote server could not be reached, refused the client or is full. */
  | "REMOTE_FAULT";

export class EnvError extends Error {
  override readonly name = "EnvError";

  constructor(
    readonly code: EnvErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }

  /** Unlike `instanceof`, this holds across duplicate installs. */
  static is(error: unknown): error is EnvError {
    return error instanceof Error && error.name === "EnvError";
  }
}

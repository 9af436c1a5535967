import { paint, printNote, safeText } from "./output.js";

export const EXIT = {
  ok: 0,
  failed: 1,
  usage: 2,
  host: 3,
  provider: 4,
  incomplete: 5,
  internal: 70,
  interrupted: 130,
} as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

export const EXIT_MEANINGS: Record<keyof typeof EXIT, string> = {
  ok: "The command did its job. For `run`: every episode has a score, however low.",
  failed:
    "A check said no: a blocked command, a failed audit, a replay that differs, a damaged result file. For `serve --record`: an episode was lost.",
  usage: "A mistake in a flag, a variable or an input file.",
  host: "No arena could be had: the host, the backend or the remote server is not ready.",
  provider: "The model provider refused the run: a bad key or model name, or spent credit.",
  incomplete: "The run ended with unscored episodes. `--resume` retries them.",
  internal: "A fault in Agentrology, printed with its stack trace.",
  interrupted: "Stopped by a signal. Finished episodes are on disk.",
};

/** A problem that the user can fix. It is printed as one message, with no stack trace. */
export class UserError extends Error {
  override readonly name = "UserError";

  constructor(
    message: string,
    readonly exitCode: ExitCode = EXIT.usage,
  ) {
    super(message);
  }
}

/** Errors are known by name, so that this module loads none of the packages that throw them. */
function exitCodeOf(error: Error): ExitCode {
  if (error instanceof UserError) return error.exitCode;
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (error.name === "EnvError") return code === "INVALID_INPUT" ? EXIT.usage : EXIT.host;
  if (error.name === "SandboxError") return EXIT.host;
  if (error.name === "ResultFileError") return EXIT.usage;
  // A path that is missing or read-only, a full disk, a port in use: Node's message names it.
  if (syscall !== undefined) return EXIT.usage;
  return EXIT.internal;
}

export function reportError(thrown: unknown): ExitCode {
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  const exitCode = exitCodeOf(error);
  const text = exitCode === EXIT.internal ? (error.stack ?? error.message) : error.message;
  printNote(`${paint("red", "error:", process.stderr)} ${safeText(text)}`);
  return exitCode;
}

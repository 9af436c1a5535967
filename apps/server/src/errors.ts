import { EnvError } from "@agentrology/env/contract";
import type { z } from "zod";

/** Every failure that a client can be told of, and its form on each transport. */
export const FAILURES = {
  INVALID_JSON: { status: 422, socket: "INVALID_JSON", when: "The body or frame is not JSON" },
  UNKNOWN_TYPE: { status: 422, socket: "UNKNOWN_TYPE", when: "A frame has an unknown `type`" },
  INVALID_INPUT: { status: 422, socket: "VALIDATION_ERROR", when: "A bad action, option or task id" },
  NO_EPISODE: { status: 409, socket: "EXECUTION_ERROR", when: "A step before a reset or after the end" },
  EPISODE_RUNNING: { status: 409, socket: null, when: "The reference solution is asked for too early" },
  WRONG_STEP: { status: 409, socket: null, when: "A request's `step` is not the episode's next one" },
  DIVERGED: { status: 409, socket: "EXECUTION_ERROR", when: "A fork is not the same as its parent" },
  ARENA_FAULT: { status: 500, socket: "EXECUTION_ERROR", when: "The arena was lost; the next reset works" },
  INTERNAL: { status: 500, socket: "EXECUTION_ERROR", when: "A fault in the server; its log has the cause" },
  FACTORY_ERROR: { status: 500, socket: "FACTORY_ERROR", when: "The environment could not be built" },
  CAPACITY_REACHED: {
    status: 503,
    socket: "CAPACITY_REACHED",
    when: "No free session, or `--record` cannot write",
  },
  UNKNOWN_SESSION: {
    status: 404,
    socket: "SESSION_ERROR",
    when: "The session is unknown, closed or expired",
  },
  SESSION_ATTACHED: { status: 409, socket: "SESSION_ERROR", when: "The session already has a socket" },
  QUEUE_FULL: { status: 429, socket: "SESSION_ERROR", when: "Too many unanswered requests" },
  SHUTTING_DOWN: { status: 503, socket: "SESSION_ERROR", when: "The server is stopping" },
  TOO_LARGE: { status: 413, socket: null, when: "The body is over the limit" },
  BAD_RANGE: { status: 400, socket: null, when: "A task index or range is outside the split, or too long" },
  UNAUTHORISED: { status: 401, socket: null, when: "The token is missing or wrong" },
  FORBIDDEN: {
    status: 403,
    socket: null,
    when: "Another site's page, an unknown `Host` or a wrong operator key",
  },
  NOT_FOUND: { status: 404, socket: null, when: "No such route, environment, run or episode" },
} as const;

export type FailureCode = keyof typeof FAILURES;

/** One validation problem, in the form that OpenEnv's servers report. */
export interface Issue {
  type: string;
  loc: (string | number)[];
  msg: string;
  input: unknown;
}

export class Failure extends Error {
  constructor(
    readonly code: FailureCode,
    message: string,
    readonly details: { errors?: Issue[]; [key: string]: unknown } = {},
    options?: ErrorOptions,
  ) {
    super(message, options);
  }

  /** Only an `EnvError`'s text is meant for clients: any other may hold a path or an episode's answer. */
  static from(error: unknown): Failure {
    if (error instanceof Failure) return error;
    if (EnvError.is(error) && error.code !== "REMOTE_FAULT") {
      return new Failure(error.code, error.message, {}, { cause: error });
    }
    return new Failure("INTERNAL", "The server failed. Its log has the cause.", {}, { cause: error });
  }

  get issues(): Issue[] {
    const type = this.code === "INVALID_JSON" ? "json_invalid" : "value_error";
    return this.details.errors ?? [{ type, loc: [], msg: this.message, input: null }];
  }
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Failure("INVALID_JSON", `Invalid JSON: ${(error as Error).message}`);
  }
}

const REPORTED_ISSUES = 10;

export function parseInput<T>(schema: z.ZodType<T>, input: unknown): T {
  const parsed = schema.safeParse(input, { reportInput: true });
  if (parsed.success) return parsed.data;
  const errors = parsed.error.issues.slice(0, REPORTED_ISSUES).map(
    (issue): Issue => ({
      type: issue.code,
      loc: issue.path.map((key) => (typeof key === "number" ? key : String(key))),
      msg: issue.message,
      // Only scalars are echoed: a deeply nested value would overflow the stack of JSON.stringify.
      input: typeof issue.input === "object" ? null : (issue.input ?? null),
    }),
  );
  const lines = errors.map(({ loc, msg }) => (loc.length > 0 ? `${loc.join(".")}: ${msg}` : msg));
  throw new Failure("INVALID_INPUT", lines.join("; "), { errors });
}

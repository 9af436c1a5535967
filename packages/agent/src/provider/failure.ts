import { z } from "zod";

/** One failed request. */
export interface Failure {
  /** The HTTP status, or the one in an error body that came with a 200. Null if no answer came. */
  status: number | null;
  message: string;
  /** The error's `code`, `type` and `param`, and whatever else may name its cause. */
  details: string;
  retryAfterMs: number | null;
  /** What the model wrote, where the provider refuses that and quotes it. */
  generation?: string;
}

type Headers = Record<string, string | string[] | undefined>;

const MAX_MESSAGE_LENGTH = 500;
const UNIT_MS: Record<string, number> = { h: 3_600_000, m: 60_000, s: 1000, ms: 1 };
/** Gemini's `"retryDelay": "34s"`, or a sentence such as "Please try again in 1m2.5s". */
const DELAY_IN_BODY =
  /(?:retryDelay\W{1,8}|(?:try again|retry) (?:in|after) )((?:[\d.]{1,20} ?[a-z]{1,12} ?){1,3})/i;

const optionalText = z.string().optional().catch(undefined);
const errorSchema = z.looseObject({ message: optionalText, failed_generation: optionalText });

/** Providers wrap an error as `{error: {…}}`, `{error: "text"}` or `[{error}]`, or not at all. */
export function readFailure(httpStatus: number, body: unknown, headers: Headers = {}): Failure {
  const outer = Array.isArray(body) ? body[0] : body;
  const inner = (outer as { error?: unknown } | null)?.error ?? outer;
  const error = errorSchema.safeParse(inner).data;
  const text = error?.message ?? (typeof inner === "string" ? inner : JSON.stringify(inner)) ?? "";
  const embeddedStatus = typeof error?.code === "number" && error.code >= 400 ? error.code : null;
  // A router's metadata holds the upstream error, and in a moderation error our own prompt.
  const details = JSON.stringify([error?.code, error?.type, error?.param, error?.metadata], (key, value) =>
    key === "flagged_input" ? "" : value,
  );
  return {
    status: httpStatus === 200 ? (embeddedStatus ?? httpStatus) : httpStatus,
    message: text.replace(/\s+/g, " ").trim().slice(0, MAX_MESSAGE_LENGTH) || "no message",
    details,
    retryAfterMs: delayInHeaders(headers) ?? delayInText(JSON.stringify([error?.details, text, details])),
    generation: error?.failed_generation,
  };
}

/** A request that got no whole answer. `code` is the system's, such as `ECONNREFUSED`. */
export function noAnswer(message: string, code = ""): Failure {
  return { status: null, message, details: code, retryAfterMs: null };
}

function delayInHeaders(headers: Headers): number | null {
  const milliseconds = Number(headers["retry-after-ms"]);
  if (milliseconds > 0) return milliseconds;
  const header = headers["retry-after"]?.toString();
  if (!header) return null;
  const delay = Number.isFinite(Number(header)) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(delay) ? null : Math.max(0, delay);
}

function delayInText(text: string): number | null {
  const parts = (DELAY_IN_BODY.exec(text)?.[1] ?? "").toLowerCase().matchAll(/([\d.]+) ?(ms|milli|[hms])/g);
  let delay = 0;
  for (const [, amount, unit = ""] of parts) delay += Number(amount) * (UNIT_MS[unit] ?? 1);
  return delay > 0 ? delay : null;
}

export function describeFailure({ status, message }: Failure): string {
  return status === null ? message : `HTTP ${status}: ${message}`;
}

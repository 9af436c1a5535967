import { z } from "zod";

/** One failed request. */
export interface Failure {
  /** The HTTP status, or the one in an error body that came with a 200. Null if no answer came. */
  status: number | null;
  message: string;
  /** The error's `code`, `type` and `param`, and whatever else may name its cause. */
  details: string;
  retryAfterMs: number | null;
}

export type Diagnosis =
  { action: "retry" | "shorten" | "give_up" | "adjust" } | { action: "stop"; advice: string };

const MAX_MESSAGE_LENGTH = 500;

const errorSchema = z.looseObject({ message: z.string().optional().catch(undefined) });

/** Providers wrap an error as `{error: {…}}`, `{error: "text"}` or `[{error}]`, or not at all. */
export function readFailure(httpStatus: number, body: unknown, retryAfter?: string): Failure {
  const outer = Array.isArray(body) ? body[0] : body;
  const inner = (outer as { error?: unknown } | null)?.error ?? outer;
  const error = errorSchema.safeParse(inner).data;
  const text = error?.message ?? (typeof inner === "string" ? inner : JSON.stringify(inner));
  const embeddedStatus = typeof error?.code === "number" && error.code >= 400 ? error.code : null;
  return {
    status: httpStatus === 200 ? (embeddedStatus ?? httpStatus) : httpStatus,
    message: (text ?? "").replace(/\s+/g, " ").trim().slice(0, MAX_MESSAGE_LENGTH) || "no message",
    details: JSON.stringify([error?.code, error?.type, error?.param, error?.metadata]),
    retryAfterMs: retryAfter ? parseRetryAfter(retryAfter) : null,
  };
}

function parseRetryAfter(header: string): number | null {
  const delay = Number.isFinite(Number(header)) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(delay) ? null : Math.max(0, delay);
}

const SPENT_CREDIT = /insufficient_quota|credit_balance_exhausted|(usage|spend)_limit_exceeded/;
const OVERFLOW = /context.(length|size|window)|maximum model length|prompt is too long/i;
const MODERATION = /moderat|flagged|guardrail|content.(filter|policy)|invalid_prompt/i;
const BAD_KEY = /invalid_api_key|api key not valid|(invalid|incorrect) api key/i;
const BAD_MODEL =
  /model_not_(found|supported)|not a valid model|(invalid|unknown) model|model.{0,200}(not found|does not exist)/i;
const NO_TOOLS = /support.{0,20}tool|tool.{0,40}(support|requires)|tool.choice/i;

export function diagnose({ status, message, details, retryAfterMs }: Failure): Diagnosis {
  const text = `${details} ${message}`;
  const stop = (advice: string): Diagnosis => ({ action: "stop", advice });

  if (SPENT_CREDIT.test(details)) return stop("The account's credit or spending limit is used up.");
  if (status === 402) {
    if (retryAfterMs !== null) return { action: "retry" };
    return stop("The account's credit is used up, or cannot cover --max-tokens.");
  }
  if (status === 401 || BAD_KEY.test(text)) return stop("The API key is missing or was refused.");
  if (status === null || status === 408 || status === 409 || status === 429) return { action: "retry" };
  // llama.cpp has reported an overflow with status 500.
  if (status === 413 || OVERFLOW.test(text)) return { action: "shorten" };
  if (status === 200 || status >= 500) return { action: "retry" };
  if (status < 400) return stop("The server redirects elsewhere. Give --api-url the final address.");
  if (MODERATION.test(text)) return { action: "give_up" };
  if (status === 403) return stop("The API key may not use this model.");
  if (NO_TOOLS.test(text) && !text.includes("reasoning_effort")) {
    return stop("This model or server has no tool calling. Use --reply-format json.");
  }
  if (BAD_MODEL.test(text)) return stop("The provider does not know this model. Check --model.");
  if (status === 404 || status === 405)
    return stop("Check --model, and --api-url, which usually ends in /v1.");
  return { action: "adjust" };
}

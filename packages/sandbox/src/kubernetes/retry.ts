import { setTimeout as sleep } from "node:timers/promises";

/** Long enough for an API server to be restarted or replaced. */
const PATIENCE_MS = 120_000;
const FIRST_WAIT_MS = 200;
const LONGEST_WAIT_MS = 5000;

interface ClientError {
  /** An HTTP status, or the system's name for a failed connection. */
  code?: unknown;
  name?: string;
  message?: string;
  body?: string;
  headers?: Record<string, string>;
  /** The WebSocket client rejects with an event that holds the error. */
  error?: ClientError;
}

/** The HTTP status of a refused request. For an attach it is only in the message. */
export function statusOf(error: unknown): number | undefined {
  const { code, message = "" } = error as ClientError;
  if (typeof code === "number") return code;
  return Number(/^Unexpected server response: (\d+)/.exec(message)?.[1]) || undefined;
}

/** The API server's `Status` object, or nothing. */
export function refusalOf(error: unknown): { message?: string; reason?: string } {
  try {
    return JSON.parse((error as ClientError).body ?? "") ?? {};
  } catch {
    return {};
  }
}

/** The server is there, and is busy or failing. A conflict comes from two pods that update one quota. */
export function isBusy(error: unknown): boolean {
  const status = statusOf(error) ?? 0;
  return status === 408 || status === 429 || status >= 500 || refusalOf(error).reason === "Conflict";
}

function mayPass(error: unknown): boolean {
  const { code, name } = (error as ClientError).error ?? (error as ClientError);
  return isBusy(error) || typeof code === "string" || name === "AbortError";
}

export interface Patience {
  forMs?: number;
  /** Default: a busy server, a failed connection and a request that got no answer. */
  when?: (error: unknown) => boolean;
}

/** Repeats a request through the faults that pass, and waits as long as the server asks. Throws the last one. */
export async function withRetries<Result>(
  request: () => Promise<Result>,
  { forMs = PATIENCE_MS, when = mayPass }: Patience = {},
): Promise<Result> {
  const deadline = Date.now() + forMs;
  for (let wait = FIRST_WAIT_MS; ; wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
    try {
      return await request();
    } catch (error) {
      const asked = Number((error as ClientError).headers?.["retry-after"]) * 1000 || 0;
      // Arenas that were refused together must not come back together.
      const delay = Math.max(asked, wait) + Math.random() * wait;
      if (!when(error) || Date.now() + delay > deadline) throw error;
      await sleep(delay);
    }
  }
}

import { useEffect, useState } from "preact/hooks";
import type { Streamed } from "../api.js";

export class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }

  /** No answer came from the server itself, so it may or may not have acted. */
  get isUnanswered(): boolean {
    return this.code === "UNANSWERED";
  }
}

interface RequestOptions {
  method?: "GET" | "POST" | "DELETE";
  body?: object;
  sessionId?: string;
  signal?: AbortSignal;
}

interface ErrorReply {
  code?: string;
  detail?: string | { msg: string }[];
}

function unreachable(): never {
  const why = navigator.onLine ? "The server is not answering." : "This device is offline.";
  throw new ApiError("UNANSWERED", why);
}

async function send(path: string, { method, body, sessionId, signal }: RequestOptions): Promise<Response> {
  const headers: HeadersInit = sessionId ? { "X-Session-Id": sessionId } : {};
  const response = await fetch(path, { method, headers, signal, body: body && JSON.stringify(body) }).catch(
    unreachable,
  );
  if (response.ok) return response;

  const { code, detail }: ErrorReply = (await response.json().catch(() => null)) ?? {};
  if (!code || !detail) {
    const message = `A proxy answered for the server, with status ${response.status}.`;
    throw new ApiError(response.status >= 500 ? "UNANSWERED" : "REFUSED", message);
  }
  // A sign-in lasts until the server stops. At this page's own address, the server then shows the form.
  if (code === "UNAUTHORISED") location.reload();
  throw new ApiError(code, typeof detail === "string" ? detail : detail.map((issue) => issue.msg).join("; "));
}

export async function request<T>(path: string, options: RequestOptions = {}): Promise<T> {
  return (await send(path, options)).json().catch(unreachable);
}

/** Yields each line of JSON as it arrives. */
export async function* requestLines<T extends object>(
  path: string,
  options: RequestOptions,
): AsyncGenerator<T> {
  const { body } = await send(path, options);
  const reader = (body as NonNullable<Response["body"]>).pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  while (true) {
    const { done, value } = await reader.read().catch(unreachable);
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      const item: Streamed<T> = JSON.parse(line);
      if ("error" in item) throw new ApiError("BROKEN_OFF", item.error);
      yield item;
    }
  }
}

export interface Loaded<T> {
  data?: T;
  error?: ApiError;
}

interface JsonOptions<T> {
  query?: string;
  /** How long to wait before asking again. Without it, it asks once. */
  refreshMs?: (data: T | undefined) => number;
}

/** A slow answer is asked for less often, so that a page never keeps the server busy. */
const REST_PER_WORK = 5;

/** Fetches `path`. When only its query changes, what it has stays on show meanwhile. */
export function useJson<T>(path: string, { query, refreshMs }: JsonOptions<T> = {}): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T> & { path?: string }>({});

  useEffect(() => {
    let wanted = true;
    let timer: number | undefined;
    let data: T | undefined;

    async function load(): Promise<void> {
      const start = performance.now();
      if (!document.hidden || data === undefined) {
        try {
          data = await request<T>(query ? `${path}?${query}` : path);
          if (wanted) setLoaded({ path, data });
        } catch (error) {
          if (wanted) setLoaded({ path, data, error: error as ApiError });
        }
      }
      const rest = (performance.now() - start) * REST_PER_WORK;
      if (wanted && refreshMs) timer = window.setTimeout(load, Math.max(rest, refreshMs(data)));
    }

    void load();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [path, query]);

  return loaded.path === path ? loaded : {};
}

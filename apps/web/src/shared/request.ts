import { useEffect, useState } from "preact/hooks";

export class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

interface RequestOptions {
  method?: "GET" | "POST" | "DELETE";
  body?: object;
  sessionId?: string;
}

export async function request<T>(path: string, { method, body, sessionId }: RequestOptions = {}): Promise<T> {
  const headers: HeadersInit = sessionId ? { "X-Session-Id": sessionId } : {};
  const response = await fetch(path, { method, headers, body: body && JSON.stringify(body) }).catch(() => {
    throw new ApiError("OFFLINE", "The server cannot be reached. Is it still running?");
  });
  if (response.ok) return response.json();
  if (response.status === 401)
    throw new ApiError("UNAUTHORISED", "You are signed out. Reload the page to sign in.");

  const fallback = { code: "HTTP", detail: `The server answered with status ${response.status}.` };
  const { code, detail }: { code: string; detail: string | { msg: string }[] } = await response
    .json()
    .catch(() => fallback);
  throw new ApiError(code, typeof detail === "string" ? detail : detail.map((issue) => issue.msg).join("; "));
}

export interface Loaded<T> {
  data?: T;
  error?: ApiError;
}

/** Fetches `path`, and again when its query or revision changes. What it has stays on show meanwhile. */
export function useJson<T>(
  path: string,
  { query, revision }: { query?: string; revision?: number } = {},
): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T> & { path?: string; version?: string }>({});
  const version = `${query} ${revision}`;
  const isStale = loaded.path !== path || loaded.version !== version;

  // One request at a time: versions that pass while it is under way are covered by the next.
  useEffect(() => {
    if (!isStale) return;
    let wanted = true;
    request<T>(query ? `${path}?${query}` : path).then(
      (data) => wanted && setLoaded({ path, version, data }),
      (error: ApiError) => {
        const data = loaded.path === path ? loaded.data : undefined;
        if (wanted) setLoaded({ path, version, data, error });
      },
    );
    return () => {
      wanted = false;
    };
  }, [path, isStale, loaded]);

  return loaded.path === path ? loaded : {};
}

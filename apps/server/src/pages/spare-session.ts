import type { Sessions } from "../sessions/sessions.js";

/**
 * Gives a job that starts a host of its own a place among the sessions, so that it counts against their limit.
 * A full server refuses at once. The job's signal is aborted when the server stops.
 */
export async function inSpareSession<T>(
  sessions: Sessions,
  job: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const ended = new AbortController();
  const session = sessions.attach(undefined, { end: (reason) => ended.abort(reason) });
  try {
    return await session.run(() => job(ended.signal));
  } finally {
    sessions.detach(session);
  }
}

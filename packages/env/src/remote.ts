import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { z } from "zod";
import { EnvError, type Environment } from "./environment.js";
import { Connection, type Request } from "./remote-connection.js";
import {
  actionSchema,
  announcementSchema,
  announceResultSchema,
  forkRequestSchema,
  forkResultSchema,
  resetOptionsSchema,
  stateSchema,
  stepResultSchema,
} from "./schemas.js";
import { parseInput } from "./settings.js";

export interface RemoteEnvironmentOptions {
  /** The server's base URL, such as `http://127.0.0.1:8000`, or those of several servers. */
  url: string | readonly string[];
  token?: string;
  /** How long to wait for each reply. Default 120,000. */
  timeoutMs?: number;
  /** How long a reset keeps trying while every server is full, stopping or out of reach. Default 0: once each. */
  waitMs?: number;
}

/** A server drops the socket, and so the episode, of a frame over its limit. */
const MAX_DATA_BYTES = 65_000;
const PAUSE_MS = { first: 50, longest: 2000 };

/** Environments begin at one server after another, and processes at different ones. */
let nextStart = randomInt(2 ** 16);

function socketUrl(base: string): URL {
  const url = URL.parse(base.includes("://") ? base : `http://${base}`);
  if (!url || !/^(http|ws)s?:$/.test(url.protocol)) {
    throw new EnvError("INVALID_INPUT", "The server's URL must look like http://127.0.0.1:8000");
  }
  url.protocol = url.protocol.replace("http", "ws");
  url.pathname = url.pathname.replace(/(\/ws)?\/*$/, "/ws");
  url.hash = "";
  return url;
}

/**
 * An environment on an Agentrology server, or on whichever of several has room. It connects on the first `reset`,
 * `state` or `announce`, and again on a `reset` after the connection was lost. An episode does not outlive its
 * connection.
 */
export function createRemoteEnvironment(options: RemoteEnvironmentOptions): Required<Environment> {
  return remoteOver(options);
}

function requireOneFrame(data: object, problem: string): void {
  if (Buffer.byteLength(JSON.stringify(data)) > MAX_DATA_BYTES) throw new EnvError("INVALID_INPUT", problem);
}

/** `attached` is a fork's session. */
function remoteOver(options: RemoteEnvironmentOptions, attached?: Connection): Required<Environment> {
  const { url, token, timeoutMs = 120_000, waitMs = 0 } = options;
  const addresses = [url].flat().map(socketUrl);
  if (addresses.length === 0) throw new EnvError("INVALID_INPUT", "Give the URL of at least one server.");
  if (token && !/^[!-~]+$/.test(token)) {
    throw new EnvError("INVALID_INPUT", "The token must be printable ASCII with no spaces.");
  }
  let connection = attached;
  let turn = nextStart++;
  let closing = new AbortController();

  async function request<T>(message: Request, schema: z.ZodType<T>, over = connection): Promise<T> {
    if (!over) throw new EnvError("NO_EPISODE", "No episode is running. Call reset first.");
    const reply = schema.safeParse(await over.request(message));
    if (reply.success) return reply.data;
    throw new EnvError("REMOTE_FAULT", `The server at ${over.url.host} does not answer as Agentrology does`, {
      cause: reply.error,
    });
  }

  function usableConnection(): Connection {
    if (connection && !connection.fault) return connection;
    void connection?.close();
    connection = new Connection(addresses[turn++ % addresses.length] as URL, token, timeoutMs);
    return connection;
  }

  /** For a request that needs no earlier one, and so can go to another server. */
  async function requestAnywhere<T>(message: Request, schema: z.ZodType<T>): Promise<T> {
    const { signal } = closing;
    const deadline = performance.now() + waitMs;
    let failed: Connection[] = [];
    for (let pauseMs = PAUSE_MS.first; ; ) {
      const earlier = connection;
      const tried = usableConnection();
      try {
        return await request(message, schema, tried);
      } catch (error) {
        if (!tried.fault || signal.aborted) throw error;
      }
      // Behind one address there may be other servers than the one that has just gone.
      if (tried !== earlier) failed.push(tried);
      if (failed.length < addresses.length) continue;

      const fault = new EnvError("REMOTE_FAULT", failed.map((one) => one.fault?.message).join("; "));
      if (performance.now() >= deadline || failed.every(({ isRefused }) => isRefused)) throw fault;
      await sleep(pauseMs * (0.5 + Math.random()), undefined, { signal }).catch(() => Promise.reject(fault));
      pauseMs = Math.min(2 * pauseMs, PAUSE_MS.longest);
      failed = [];
    }
  }

  /** The episode's own server is asked, if there is one. */
  const ask: typeof requestAnywhere = (message, schema) =>
    connection ? request(message, schema) : requestAnywhere(message, schema);

  return {
    async reset(resetOptions = {}) {
      // Unknown keys go along, so that the server can name them.
      const data = parseInput(resetOptionsSchema.loose(), resetOptions);
      requireOneFrame(
        data,
        "This reset does not fit in one frame. Give a shorter prefix, and send the rest as steps.",
      );
      return requestAnywhere({ type: "reset", data }, stepResultSchema);
    },
    async step(action) {
      // Checked here too, since the server drops a socket whose frame is over its limit.
      const { command } = parseInput(actionSchema, action);
      return request({ type: "step", data: { command } }, stepResultSchema);
    },
    finish: () => request({ type: "finish" }, stepResultSchema),
    state: () => ask({ type: "state" }, stateSchema),
    async announce(resets) {
      const data = parseInput(announcementSchema, { resets });
      requireOneFrame(data, "These resets do not fit in one frame. Announce fewer at a time.");
      return ask({ type: "announce", data }, announceResultSchema);
    },
    async fork(count) {
      const parent = connection;
      const data = parseInput(forkRequestSchema, { count });
      const { session_ids } = await request({ type: "fork", data }, forkResultSchema, parent);
      const forks = session_ids.map((id) => {
        const address = new URL((parent as Connection).url);
        address.searchParams.set("session_id", id);
        return remoteOver(options, new Connection(address, token, timeoutMs));
      });
      // Behind one address, a fork's socket may reach another server than its parent's.
      await Promise.all(forks.map((fork) => fork.state())).catch(async (error) => {
        await Promise.all(forks.map((fork) => fork.close()));
        throw error;
      });
      return forks;
    },
    async close() {
      const leaving = connection;
      connection = undefined;
      closing.abort();
      closing = new AbortController();
      await leaving?.close();
    },
  };
}

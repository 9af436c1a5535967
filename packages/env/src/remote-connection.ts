import { once } from "node:events";
import type { WebSocket } from "ws";
import { z } from "zod";
import { EnvError, type EnvErrorCode } from "./environment.js";

const CONNECT_TIMEOUT_MS = 30_000;

/** Proxies drop a socket that is silent for as long as a slow model thinks. */
const PING_INTERVAL_MS = 20_000;

const errorFrameSchema = z.object({
  type: z.literal("error"),
  data: z.object({ message: z.string(), code: z.string(), reason: z.string().optional() }),
});

/** OpenEnv's codes for errors after which the server closes the socket. */
const FATAL_CODES = ["CAPACITY_REACHED", "FACTORY_ERROR", "SESSION_ERROR"];
const ENV_CODES: EnvErrorCode[] = ["INVALID_INPUT", "NO_EPISODE", "ARENA_FAULT", "DIVERGED"];

const REFUSALS: Record<number, string> = {
  401: "its token is missing or wrong (set AGENTROLOGY_TOKEN)",
  403: "it does not answer to this host name (see its --allowed-host)",
  404: "it has no /ws route there",
};

export interface Request {
  type: string;
  data?: object;
}

interface Waiter {
  /** A server that has no room for forks keeps the session that asked for them. */
  isFork: boolean;
  resolve(data: unknown): void;
  reject(error: EnvError): void;
}

/** One socket, which is one session. Frames carry no ids: replies come in the order of their requests. */
export class Connection {
  /** Why it can no longer be used. */
  fault: EnvError | undefined;
  /** The server turned the client away for a reason that waiting will not cure. */
  isRefused = false;
  private readonly waiters: Waiter[] = [];
  private readonly socket: Promise<WebSocket>;

  constructor(
    readonly url: URL,
    token: string | undefined,
    private readonly timeoutMs: number,
  ) {
    this.socket = this.connect(token);
  }

  async request(message: Request): Promise<unknown> {
    const socket = await this.socket;
    if (this.fault) throw this.fault;
    // A late reply would be taken for the next request's, so a timeout ends the connection.
    const timer = setTimeout(() => {
      this.fail(`gave no reply in ${this.timeoutMs / 1000} s`);
      socket.terminate();
    }, this.timeoutMs);
    try {
      return await new Promise((resolve, reject) => {
        this.waiters.push({ resolve, reject, isFork: message.type === "fork" });
        socket.send(JSON.stringify(message));
      });
    } finally {
      clearTimeout(timer);
    }
  }

  async close(): Promise<void> {
    this.fail("was left by this client");
    const socket = await this.socket;
    if (socket.readyState === socket.CLOSED) return;
    const closed = new Promise((resolve) => socket.once("close", resolve));
    const timer = setTimeout(() => socket.terminate(), 1000);
    socket.close();
    await closed;
    clearTimeout(timer);
  }

  /** Resolves even if the socket does not open: `fault` then says why. */
  private async connect(token: string | undefined): Promise<WebSocket> {
    const { WebSocket } = await import("ws");
    const headers = token ? { Authorization: `Bearer ${token}` } : {};
    const socket = new WebSocket(this.url, { headers, handshakeTimeout: CONNECT_TIMEOUT_MS });
    const pings = setInterval(
      () => socket.readyState === socket.OPEN && socket.ping(),
      PING_INTERVAL_MS,
    ).unref();

    socket.on("unexpected-response", (_request, { statusCode = 0 }) => {
      this.isRefused = statusCode in REFUSALS;
      this.fail(`refused the connection: ${REFUSALS[statusCode] ?? `HTTP ${statusCode}`}`);
      socket.terminate();
    });
    socket.on("message", (frame) => this.receive(frame.toString()));
    socket.on("error", (error: NodeJS.ErrnoException) => {
      this.fail(`cannot be reached: ${error.message || error.code}`);
    });
    socket.on("close", () => {
      clearInterval(pings);
      this.fail("closed the connection");
    });
    await once(socket, "open").catch(() => {});
    return socket;
  }

  private receive(text: string): void {
    let frame: { data?: unknown } | null;
    try {
      frame = JSON.parse(text);
    } catch {
      this.fail("sent a frame that is not JSON");
      return;
    }
    const error = errorFrameSchema.safeParse(frame).data?.data;
    if (!error) {
      this.waiters.shift()?.resolve(frame?.data);
    } else if (
      FATAL_CODES.includes(error.code) &&
      !(this.waiters[0]?.isFork && error.code === "CAPACITY_REACHED")
    ) {
      this.fail(`ended the session: ${error.message}`);
    } else {
      const code = ENV_CODES.find((known) => known === error.reason) ?? "REMOTE_FAULT";
      this.waiters.shift()?.reject(new EnvError(code, error.message));
    }
  }

  /** The first cause stands. The message names the host alone, as the URL may hold a password. */
  private fail(what: string): void {
    this.fault ??= new EnvError("REMOTE_FAULT", `The server at ${this.url.host} ${what}`);
    for (const waiter of this.waiters.splice(0)) waiter.reject(this.fault);
  }
}

import { once } from "node:events";
import type { Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import { type Backend, createLocalEnvironment, EnvError, ReadyHosts } from "@agentrology/env";
import { createAdaptorServer } from "@hono/node-server";
import { WebSocketServer } from "ws";
import { type App, type AppOptions, createApp } from "./app.js";
import { DEFAULTS } from "./defaults.js";
import { isLoopback } from "./http/guard.js";
import { WebSocketOnlyUpgrades } from "./http/incoming.js";
import { LIMITS } from "./limits.js";
import type { Ending } from "./sessions/ending.js";

export interface ServerOptions extends Omit<AppOptions, "createEnvironment" | "backend"> {
  /** Stays open when the server closes. */
  backend: Backend;
  /** 0 picks a free one. */
  port?: number;
  /** The memory for hosts that are planted ahead of their resets. Default 0. */
  readyMemoryBytes?: number;
  /** Allows an address beyond loopback with no token. */
  allowUnauthenticated?: boolean;
}

export interface RunningServer
  extends Pick<App, "maxSessions" | "operatorPath" | "watch" | "drain" | "unsaved"> {
  url: string;
  /**
   * Frees every session's arena, then the port. Then rejects, if a finished episode could not be recorded.
   * The dashboards are left showing the `ending`.
   */
  close(ending?: Ending): Promise<void>;
}

/** How long clients get to take their last frames at shutdown. */
const FAREWELL_MS = 500;

/** The kernel finds vanished peers. Pings would drop a client that is blocked in a model call. */
const TCP_KEEP_ALIVE = { keepAlive: true, keepAliveInitialDelay: 60_000 };

/** Longer than HTTP clients keep a spare connection, so that none is closed just as it is reused. */
const HTTP_KEEP_ALIVE_MS = 120_000;

function checkAccess({ host = DEFAULTS.host, token, allowUnauthenticated }: ServerOptions): void {
  if (token !== undefined && !/^[!-~]+$/.test(token)) {
    throw new EnvError("INVALID_INPUT", "The token must be printable ASCII with no spaces, and not empty.");
  }
  if (token === undefined && !allowUnauthenticated && !isLoopback(host)) {
    throw new EnvError(
      "INVALID_INPUT",
      `This server runs commands, so listening on ${host} needs --token, or --allow-unauthenticated on a network that you trust.`,
    );
  }
}

function urlOf({ address, port }: AddressInfo): string {
  const reachable = ["0.0.0.0", "::"].includes(address) ? DEFAULTS.host : address;
  return `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`;
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  checkAccess(options);
  const { backend, validator, tasks, techniques, host = DEFAULTS.host, port = DEFAULTS.port } = options;
  const readyHosts = new ReadyHosts(backend, { memoryBytes: options.readyMemoryBytes ?? 0 });
  const app = createApp({
    ...options,
    createEnvironment: (onChange) =>
      createLocalEnvironment({ backend, validator, tasks, techniques, readyHosts, onChange }),
  });

  const sockets = new WebSocketServer({ noServer: true, maxPayload: LIMITS.messageBytes.value });
  const http = createAdaptorServer({
    fetch: app.hono.fetch,
    websocket: { server: sockets },
    serverOptions: {
      ...TCP_KEEP_ALIVE,
      keepAliveTimeout: HTTP_KEEP_ALIVE_MS,
      IncomingMessage: WebSocketOnlyUpgrades,
    },
    // The host program's own Request and Response stay as they are.
    overrideGlobalObjects: false,
  }) as Server;

  try {
    await once(http.listen(port, host), "listening");
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    const why = code === "EADDRINUSE" ? "the port is in use. Choose another with --port." : message;
    throw new EnvError("INVALID_INPUT", `Cannot listen on ${host} port ${port}: ${why}`, { cause });
  }

  async function drain(signal?: AbortSignal): Promise<void> {
    await Promise.all([app.drain(signal), readyHosts.close()]);
  }

  async function close(ending?: Ending): Promise<void> {
    const closed = new Promise((resolve) => http.close(resolve));
    const freed = [app.close(ending), readyHosts.close()];
    await Promise.allSettled(freed);
    for (const socket of sockets.clients) socket.close(1001);
    http.closeIdleConnections();
    await Promise.race([closed, delay(FAREWELL_MS, undefined, { ref: false })]);
    for (const socket of sockets.clients) socket.terminate();
    http.closeAllConnections();
    await Promise.all([closed, ...freed]);
  }

  const { maxSessions, operatorPath, watch, unsaved } = app;
  return {
    url: urlOf(http.address() as AddressInfo),
    maxSessions,
    operatorPath,
    watch,
    unsaved,
    drain,
    close,
  };
}

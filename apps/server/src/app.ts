import { randomBytes } from "node:crypto";
import type { Addition, Backend, LocalEnvironment, Task } from "@agentrology/env";
import { OpenAPIHono } from "@hono/zod-openapi";
import type { Context, Hono } from "hono";
import type { BlankEnv } from "hono/types";
import { type LevelWithSilent, pino } from "pino";
import { capacityRoutes } from "./capacity.js";
import type { ServerContext } from "./context.js";
import { DEFAULTS } from "./defaults.js";
import { FAILURES, type Failure } from "./errors.js";
import { harnessRoutes, TURN_PATH } from "./harness/routes.js";
import { limitBody } from "./http/body-limit.js";
import { isLoopback, siteGuard } from "./http/guard.js";
import { mountApi } from "./http/openapi.js";
import { Operator } from "./http/operator.js";
import { notFound } from "./http/route.js";
import { tokenGuard } from "./http/token.js";
import { discardUnreadBody } from "./http/unread-body.js";
import { inspectionRoutes } from "./inspection.js";
import { LIMITS } from "./limits.js";
import { Monitor } from "./monitor.js";
import { once } from "./once.js";
import { answerFrame, errorFrame } from "./openenv/messages.js";
import { openEnvRoutes } from "./openenv/routes.js";
import { answerRpcText, rpcError } from "./openenv/rpc.js";
import { sessionSocket } from "./openenv/socket.js";
import { taskApiRoutes } from "./openenv/task-api.js";
import { mountPages } from "./pages/mount.js";
import { mountDocs, PAGE_PATHS } from "./pages/static.js";
import { Archive } from "./sessions/archive.js";
import { Board } from "./sessions/board.js";
import type { Ending } from "./sessions/ending.js";
import { sessionRoutes } from "./sessions/routes.js";
import { Sessions } from "./sessions/sessions.js";
import type { EnvironmentFactory } from "./sessions/watched.js";

export interface AppOptions {
  /** Called once for each session. */
  createEnvironment: EnvironmentFactory;
  /** Stated by /metadata. Its `maxArenas`, if set, caps the sessions. */
  backend: Pick<Backend, "name" | "isolated" | "maxArenas">;
  /** Whether the environments validate commands. Default true. */
  validator?: boolean;
  /** Tasks that the environments know beside the catalogue. */
  tasks?: Task[];
  /** Techniques that they know beside the incidents' library. */
  techniques?: Addition[];
  maxSessions?: number;
  /** A session with no request for this long is closed. 0 means never. */
  idleTimeoutSeconds?: number;
  /** Protects every route but /health and /ready. */
  token?: string;
  /** Shows hidden episodes whole on the dashboard, and recordings. Default: a random one. */
  operatorKey?: string;
  /** How the user starts the command line, for the commands that the pages suggest. Default `agentrology`. */
  program?: string;
  /** The address that the app is served on. */
  host?: string;
  /** Further host names by which clients reach the server. */
  allowedHosts?: string[];
  /** The one origin that may show the pages in a frame. */
  embeddedBy?: string;
  /** Whether to serve the pages, and with them the view of other clients' sessions. Default true. */
  web?: boolean;
  benchmarkDir?: string;
  /** The runs that the viewer shows while `benchmarkDir` has none. Default: the project's own. */
  publishedDir?: string;
  /** Saves every finished episode of a session to `benchmarkDir`. */
  record?: boolean;
  /** JSON lines on standard error. Default `silent`. */
  logLevel?: LevelWithSilent;
}

export interface App {
  hono: Hono;
  maxSessions: number;
  /** The dashboard's path with the operator key, for the operator's eyes alone. */
  operatorPath: string;
  /** Builds an environment that the caller drives and closes, and shows it on the dashboard. */
  watch(label: string, create: EnvironmentFactory): LocalEnvironment;
  /** Refuses new sessions and resets, and resolves once no episode is running or unsaved, or on `signal`. */
  drain(signal?: AbortSignal): Promise<void>;
  /** How many finished episodes `record` could not write yet. No episode starts while there are any. */
  unsaved(): number;
  /** Closes every session and refuses new ones. Rejects if a finished episode could not be recorded. */
  close(ending?: Ending): Promise<void>;
}

/** The whole server but for its port. */
export function createApp(options: AppOptions): App {
  const server = createContext(options);
  const hono = new OpenAPIHono<BlankEnv>();
  hono.onError((error, c) => errorResponse(c, server.monitor.recordFailure(error)));
  hono.notFound(() => notFound("route. /docs lists them"));
  mountGuards(hono, options);

  hono.get("/ws", sessionSocket(server, { answer: answerFrame, describe: errorFrame }));
  hono.get("/mcp", sessionSocket(server, { answer: answerRpcText, describe: rpcError }));
  const routes = [
    openEnvRoutes,
    sessionRoutes,
    harnessRoutes,
    capacityRoutes,
    taskApiRoutes,
    inspectionRoutes,
  ].flatMap((list) => list(server));
  mountApi(hono, routes, options.token !== undefined);

  // The SDK takes longer to load than the rest of the server, so it waits for its first client.
  const standardMcp = once(async () => (await import("./standard-mcp.js")).createStandardMcp(server));
  hono.all("/mcp/standard", async (c) => (await standardMcp()).fetch(c.req.raw));

  const { registry } = server.monitor;
  hono.get("/metrics", async (c) =>
    c.text(await registry.metrics(), 200, { "Content-Type": registry.contentType }),
  );

  mountDocs(hono);

  const { program = "agentrology", embeddedBy, publishedDir } = options;
  if (server.web) mountPages(hono, server, { program, embeddedBy, publishedDir });

  return {
    hono,
    maxSessions: server.maxSessions,
    operatorPath: `/dashboard#${new URLSearchParams({ operator: server.operator.key })}`,
    watch: (label, create) => server.board.watch(label, create),
    drain: (signal) => server.sessions.drain(signal),
    unsaved: () => server.sessions.unsaved,
    close(ending = {}) {
      const closed = server.sessions.closeAll();
      server.board.end(ending);
      return closed;
    },
  };
}

function createContext(options: AppOptions): ServerContext {
  const { createEnvironment, backend, tasks = [], validator = true, web = true } = options;
  const { idleTimeoutSeconds = DEFAULTS.idleTimeoutSeconds, benchmarkDir = DEFAULTS.benchmarkDir } = options;
  const maxSessions = Math.min(options.maxSessions ?? DEFAULTS.maxSessions, backend.maxArenas ?? Infinity);
  const monitor = new Monitor(pino({ level: options.logLevel ?? "silent", base: null }, process.stderr));
  const board = new Board(web);
  const archive = options.record ? new Archive(benchmarkDir, monitor.log) : undefined;
  const sessions = new Sessions({
    createEnvironment,
    board,
    monitor,
    maxSessions,
    idleTimeoutSeconds,
    archive,
  });
  return {
    sessions,
    board,
    monitor,
    operator: new Operator(options.operatorKey?.trim() || randomBytes(16).toString("hex")),
    createEnvironment,
    tasks,
    techniques: options.techniques ?? [],
    backend,
    validator,
    maxSessions,
    benchmarkDir,
    web,
  };
}

function mountGuards(hono: Hono, { token, host = DEFAULTS.host, allowedHosts = [] }: AppOptions): void {
  hono.use(discardUnreadBody);
  hono.use((c, next) => {
    c.header("X-Content-Type-Options", "nosniff");
    c.header("Referrer-Policy", "same-origin");
    c.header("Cache-Control", "no-store");
    return next();
  });
  hono.use(siteGuard({ allowedHosts, exposed: !isLoopback(host), hasToken: token !== undefined }));
  const [limitTurn, limitMessage] = [limitBody(LIMITS.turnBytes.value), limitBody(LIMITS.messageBytes.value)];
  hono.post("*", (c, next) => (c.req.path === TURN_PATH ? limitTurn : limitMessage)(c, next));
  if (token !== undefined) hono.use(tokenGuard(token, PAGE_PATHS));
}

function errorResponse(c: Context, failure: Failure): Response {
  const { code, message, details } = failure;
  const { status } = FAILURES[code];
  if (status !== 422) return c.json({ code, detail: message, ...details }, status);
  const detail = failure.issues.map((issue) => ({ ...issue, loc: ["body", ...issue.loc] }));
  return c.json({ code, detail }, status);
}

import { resolve } from "node:path";
import type { About } from "@agentrology/web/api";
import type { Hono } from "hono";
import { publishedRuns } from "../assets.js";
import { mountRuns } from "../benchmarks/routes.js";
import type { ServerContext } from "../context.js";
import { dashboardSockets } from "./feed.js";
import { mountLiveEpisodes } from "./live-episodes.js";
import { mountLiveSessions } from "./live-sessions.js";
import { mountReference } from "./reference.js";
import { mountStaticPages } from "./static.js";

export interface PageOptions {
  program: string;
  embeddedBy: string | undefined;
  publishedDir: string | undefined;
}

/** The pages, and the routes that only they need. */
export function mountPages(app: Hono, server: ServerContext, options: PageOptions): void {
  const { operator } = server;
  const about: About = { program: options.program, benchmark_dir: resolve(server.benchmarkDir) };
  const sockets = dashboardSockets();

  app.get("/api/about", (c) => c.json(about));
  app.post("/api/operator", (c) => operator.signIn(c));
  mountLiveEpisodes(app, server.board, operator, sockets);
  mountLiveSessions(app, server.board, operator, sockets);
  mountReference(app, server);
  mountRuns(app, server, options.publishedDir ?? publishedRuns());
  mountStaticPages(app, options.embeddedBy);
}

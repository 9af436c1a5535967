import type { Context, Hono } from "hono";
import type { ServerContext } from "../context.js";
import { once } from "../once.js";
import type { RunLibrary } from "./library.js";

/** The benchmark viewer's data. */
export function mountRuns(app: Hono, server: ServerContext, publishedDir: string): void {
  const { benchmarkDir, operator } = server;
  const folder = once(async () => new (await import("./folder.js")).RunFolder(benchmarkDir, publishedDir));
  const library = async (c: Context): Promise<RunLibrary> => (await folder()).read(operator.audienceOf(c));
  app.get("/api/runs", async (c) => c.json((await library(c)).list(c.req.queries("file"))));
  app.get("/api/episodes", async (c) => c.json((await library(c)).episodes(c.req.query())));
  app.get("/api/compare", async (c) => c.json((await library(c)).compare(c.req.query())));
  app.get("/api/runs/:file/:episode", async (c) => {
    const { file, episode } = c.req.param();
    return c.json(await (await library(c)).episode(file, episode, c.req.query()));
  });

  const scorer = once(async () => new (await import("./step-scores.js")).StepScorer(server));
  app.post("/api/runs/:file/:episode/scores", async (c) => {
    const { file, episode } = c.req.param();
    const saved = await (await library(c)).episode(file, episode, {});
    return (await scorer()).stream(c, saved.episode);
  });
}

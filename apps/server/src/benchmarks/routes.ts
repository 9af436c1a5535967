import type { Hono } from "hono";
import { once } from "../once.js";

/** The benchmark viewer's data. */
export function mountRuns(app: Hono, dir: string): void {
  const library = once(async () => new (await import("./library.js")).RunLibrary(dir));
  app.get("/api/runs", async (c) => c.json(await (await library()).list(c.req.queries("file"))));
  app.get("/api/episodes", async (c) => c.json(await (await library()).episodes(c.req.query())));
  app.get("/api/runs/:file/:number", async (c) => {
    const { file, number } = c.req.param();
    return c.json(await (await library()).episode(file, Number(number)));
  });
}

import { pino } from "pino";
import { expect, it } from "vitest";
import { code, expectGenerated, table } from "../../../scripts/docs.fixture.mjs";
import { createApp } from "./app.js";
import { FAILURES } from "./errors.js";
import { LIMITS } from "./limits.js";
import { Monitor } from "./monitor.js";

async function routeRows() {
  const { hono } = createApp({
    backend: { name: "none", isolated: false },
    createEnvironment: expect.unreachable,
  });
  const { paths } = await (await hono.request("/openapi.json")).json();
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { summary }]) => [
      code(`${method.toUpperCase()} ${path}`),
      summary,
    ]),
  );
}

it("docs/server.md matches the code (update it with vitest -u)", async () => {
  const metrics = new Monitor(pino({ level: "silent" })).registry.getMetricsAsArray();
  await expectGenerated("server.md", {
    routes: table(["Route", "Gives or does"], await routeRows()),
    limits: table(
      ["What", "Limit", "Past it"],
      Object.values(LIMITS).map(({ what, value, past }) => [what, value.toLocaleString("en"), past]),
    ),
    errors: table(
      ["Code", "HTTP", "On `/ws`", "When"],
      Object.entries(FAILURES).map(([name, { status, socket, when }]) => [
        code(name),
        status,
        code(socket),
        when,
      ]),
    ),
    metrics: table(
      ["Metric", "Type", "Meaning"],
      metrics.map(({ name, type, help }) => [code(name), type, help]),
    ),
  });
});

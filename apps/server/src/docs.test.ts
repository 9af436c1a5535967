import { readFileSync } from "node:fs";
import { pino } from "pino";
import { expect, it } from "vitest";
import { createApp } from "./app.js";
import { FAILURES } from "./errors.js";
import { LIMITS } from "./limits.js";
import { Monitor } from "./monitor.js";

const PAGE = "../../../docs/server.md";

const code = (text) => (text ? `\`${text}\`` : "");

function table(headers, rows) {
  return [headers, headers.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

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
  const generated = {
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
  };
  const page = readFileSync(new URL(PAGE, import.meta.url), "utf8").replace(
    /(<!-- generated: (\S+) -->\n).*?(<!-- end -->)/gs,
    (_, start, name, end) => `${start}${generated[name]}\n${end}`,
  );
  await expect(page).toMatchFileSnapshot(PAGE);
});

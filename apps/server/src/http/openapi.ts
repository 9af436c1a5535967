import type { OpenAPIHono, RouteConfig } from "@hono/zod-openapi";
import type { MiddlewareHandler } from "hono";
import type { BlankEnv } from "hono/types";
import { z } from "zod";
import { parseInput } from "../errors.js";
import { once } from "../once.js";
import { ABOUT } from "../openenv/routes.js";
import { jsonTextOf, type Route, SESSION_HEADER } from "./route.js";

/** OpenEnv reads its protocol version from `info.version`. The product's version is in /metadata. */
const PROTOCOL_VERSION = "1.0.0";

const errorSchema = z
  .object({
    code: z.string(),
    detail: z
      .union([
        z.string(),
        z.array(
          z.object({
            type: z.string(),
            loc: z.array(z.union([z.string(), z.int()])),
            msg: z.string(),
            input: z.unknown(),
          }),
        ),
      ])
      .describe("A list with status 422, otherwise a sentence."),
  })
  .meta({ id: "Error" });

const sessionHeader = z.object({
  [SESSION_HEADER]: z
    .string()
    .optional()
    .describe(
      "From POST /session. Without it, the request uses the one shared session. /docs fills in a session of its own.",
    ),
});

const nameParameter = z.object({ name: z.string().meta({ default: ABOUT.name }) });

const json = (schema: z.ZodType, example?: object) => ({ "application/json": { schema, example } });

/** The library would refuse a body of another content type, and has its own error for bad JSON. */
const readAsJson: MiddlewareHandler = async (c, next) => {
  Object.assign(c.req.bodyCache, { text: Promise.resolve(await jsonTextOf(c)) });
  c.req.raw.headers.set("Content-Type", "application/json");
  await next();
};

function configOf({
  method,
  path,
  tag,
  summary,
  session,
  query,
  body,
  example = {},
  reply,
}: Route): RouteConfig {
  return {
    method,
    path,
    tags: [tag],
    summary,
    operationId: `${method}${path.replace("/{name}", "").replaceAll("/", "_")}`,
    request: {
      params: path.includes("{name}") ? nameParameter : undefined,
      headers: session ? sessionHeader : undefined,
      query,
      body: body && { required: !body.safeParse({}).success, content: json(body, example) },
    },
    responses: {
      200: { description: "Success", content: json(reply) },
      default: { description: "An error", content: json(errorSchema) },
    },
  };
}

/** Serves the routes, and their description at /openapi.json. */
export function mountApi(app: OpenAPIHono<BlankEnv>, routes: Route[], hasToken: boolean): void {
  for (const route of routes) {
    const { body, query, rawBody, handle } = route;
    const config = configOf(route);
    const answer: MiddlewareHandler = async (c) => {
      const reply = await handle(c, c.req.valid("json" as never));
      return reply instanceof Response ? reply : c.json(reply);
    };
    if (rawBody) {
      app.openAPIRegistry.registerPath(config);
      app.on(route.method, route.path, answer);
      continue;
    }
    app.openapi({ ...config, middleware: body ? readAsJson : [] }, answer as never, (result) => {
      // Parsed again to throw the error that OpenEnv's clients expect, which quotes the input.
      const schema = result.target === "json" ? body : query;
      if (!result.success && schema && "data" in result) parseInput(schema, result.data);
      return undefined;
    });
  }

  app.openAPIRegistry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });
  const description = `${ABOUT.description}. OpenEnv clients use the WebSocket at /ws, and MCP clients /mcp/standard.`;
  const document = once(() =>
    app.getOpenAPI31Document({
      openapi: "3.1.0",
      info: { title: "Agentrology", version: PROTOCOL_VERSION, description },
      security: hasToken ? [{ token: [] }] : [],
    }),
  );
  app.get("/openapi.json", (c) => c.json(document()));
}

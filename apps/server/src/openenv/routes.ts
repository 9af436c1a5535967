import { actionSchema, stateSchema } from "@agentrology/env/contract";
import { TASK_VERSION } from "@agentrology/env/internal";
import { z } from "zod";
import manifest from "../../package.json" with { type: "json" };
import type { ServerContext } from "../context.js";
import { type Route, readBody, route } from "../http/route.js";
import { findSession, needSession } from "../sessions/routes.js";
import { envelopeSchema, labelledResetSchema, resetRequestSchema, toEnvelope } from "./envelope.js";
import { answerRpcText, rpcRequestSchema, rpcResponseSchema } from "./rpc.js";

export const ABOUT = {
  name: "agentrology",
  description: "A live Linux training ground and benchmark for AI incident responders",
  version: manifest.version,
};

const stepRequestSchema = z
  .object({
    action: actionSchema,
    step: z
      .int()
      .min(1)
      .nullish()
      .describe("The number that this step must get. With it, a request that is sent twice runs once."),
    timeout_s: z
      .number()
      .positive()
      .nullish()
      .describe("Accepted and ignored: every command has the same limit."),
    request_id: z.string().max(255).nullish().describe("Accepted and ignored."),
  })
  .meta({ id: "StepRequest" });

const serverMetadataSchema = z
  .object({
    name: z.string(),
    description: z.string(),
    version: z.string(),
    readme_content: z.null(),
    author: z.null(),
    documentation_url: z.string(),
    task_version: z.string(),
    backend: z.string(),
    isolated: z.boolean().describe("Whether episodes are sealed off from the host and from each other."),
    validator: z.boolean(),
    max_sessions: z.int(),
  })
  .meta({ id: "ServerMetadata" });

const jsonSchema = z.record(z.string(), z.unknown());

/** Without its id, a schema's fields stand at the top of the document, where clients look for them. */
function standalone(schema: z.ZodObject, title: string): Record<string, unknown> {
  return { title, ...z.toJSONSchema(schema.extend({})) };
}

export function openEnvRoutes(server: ServerContext): Route[] {
  const { sessions, backend } = server;
  return [
    route({
      method: "post",
      path: "/reset",
      tag: "OpenEnv",
      summary: "Start an episode",
      session: true,
      body: labelledResetSchema,
      example: { task_id: "T02" },
      reply: envelopeSchema,
      async handle(c) {
        const options = await readBody(c, resetRequestSchema);
        const session = findSession(c, sessions) ?? sessions.create("shared");
        return toEnvelope(await session.reset(options));
      },
    }),
    route({
      method: "post",
      path: "/step",
      tag: "OpenEnv",
      summary: "Run one command",
      session: true,
      body: stepRequestSchema,
      example: { action: { command: "ps aux" } },
      reply: envelopeSchema,
      handle: async (c, { action, step }) => toEnvelope(await needSession(c, sessions).step(action, step)),
    }),
    route({
      method: "get",
      path: "/state",
      tag: "OpenEnv",
      summary: "The episode's id, step count and whether it has ended",
      session: true,
      reply: stateSchema,
      handle: (c) => findSession(c, sessions)?.state() ?? { episode_id: null, step_count: 0, done: false },
    }),
    route({
      method: "get",
      path: "/schema",
      tag: "OpenEnv",
      summary: "JSON Schemas of the action, observation and state",
      reply: z.object({ action: jsonSchema, observation: jsonSchema, state: jsonSchema }),
      handle: () => ({
        // The OpenEnv bridge of verifiers takes the bare title `Action` for an MCP environment.
        action: standalone(actionSchema, "AgentrologyAction"),
        observation: standalone(envelopeSchema.shape.observation, "Observation"),
        state: standalone(stateSchema, "State"),
      }),
    }),
    route({
      method: "get",
      path: "/metadata",
      tag: "OpenEnv",
      summary: "Name, versions, backend, and whether it is isolated",
      reply: serverMetadataSchema,
      handle: () => ({
        ...ABOUT,
        readme_content: null,
        author: null,
        documentation_url: "/docs",
        task_version: TASK_VERSION,
        backend: backend.name,
        isolated: backend.isolated,
        validator: server.validator,
        max_sessions: server.maxSessions,
      }),
    }),
    route({
      method: "get",
      path: "/health",
      tag: "OpenEnv",
      summary: "Liveness; needs no token",
      reply: z.object({ status: z.literal("healthy") }),
      handle: () => ({ status: "healthy" as const }),
    }),
    route({
      method: "post",
      path: "/mcp",
      tag: "OpenEnv",
      summary: "OpenEnv's dialect of MCP; its errors come with status 200",
      body: rpcRequestSchema,
      example: { jsonrpc: "2.0", id: 1, method: "tools/list" },
      rawBody: true,
      reply: rpcResponseSchema,
      handle: async (c) => answerRpcText(server, await c.req.text()),
    }),
  ];
}

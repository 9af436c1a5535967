import { actionSchema, announcementSchema, forkRequestSchema } from "@agentrology/env/contract";
import { z } from "zod";
import { announce } from "../capacity.js";
import type { ServerContext } from "../context.js";
import { FAILURES, Failure, parseInput, parseJson } from "../errors.js";
import type { Session } from "../sessions/session.js";
import { resetRequestSchema, toEnvelope } from "./envelope.js";
import { answerRpc } from "./rpc.js";
import { listTools, RUN_COMMAND, runCommand, toToolResult } from "./tools.js";

/** `finish`, `fork` and `announce` are this server's extensions. */
const TYPES = ["reset", "step", "state", "finish", "fork", "announce", "mcp", "close"] as const;

const typeSchema = z.object({ type: z.enum(TYPES) });
const messageSchema = z.strictObject({ type: z.enum(TYPES), data: z.unknown().optional() });

/** OpenEnv's earlier MCP client sends its tool requests as steps. */
const toolStepSchema = z.object({
  type: z.enum(["list_tools", "call_tool"]).default("call_tool"),
  tool_name: z.string().default(""),
  arguments: z.unknown().optional(),
});

export function errorFrame(failure: Failure): object {
  const code = FAILURES[failure.code].socket ?? "EXECUTION_ERROR";
  const errors = code === "VALIDATION_ERROR" ? { errors: failure.issues } : {};
  const data = { message: failure.message, code, reason: failure.code, ...failure.details, ...errors };
  return { type: "error", data };
}

/** The one reply to a frame on /ws, or null if the client asks to close. */
export async function answerFrame(
  server: ServerContext,
  text: string,
  session: Session,
): Promise<object | null> {
  const frame = parseJson(text);
  if (!typeSchema.safeParse(frame).success) {
    throw new Failure("UNKNOWN_TYPE", `Unknown message type. Use one of: ${TYPES.join(", ")}.`);
  }
  const { type, data } = parseInput(messageSchema, frame);
  switch (type) {
    case "reset":
      return observation(toEnvelope(await session.reset(parseInput(resetRequestSchema, data ?? {}))));
    case "step":
      return observation(await step(server, session, data));
    case "finish":
      return observation(toEnvelope(await session.finish()));
    case "fork":
      return {
        type: "forked",
        data: await server.sessions.fork(session, parseInput(forkRequestSchema, data ?? {}).count),
      };
    case "state":
      return { type: "state", data: await session.state() };
    case "announce":
      return { type: "announced", data: await announce(server, parseInput(announcementSchema, data).resets) };
    case "mcp":
      return { type: "mcp", data: await answerRpc(server, data, session) };
    case "close":
      return null;
  }
}

function observation(data: object): object {
  return { type: "observation", data };
}

async function step(server: ServerContext, session: Session, data: unknown): Promise<object> {
  const isToolStep = typeof data === "object" && data !== null && ("type" in data || "tool_name" in data);
  if (!isToolStep) return toEnvelope(await session.step(parseInput(actionSchema, data)));

  const { type, tool_name, arguments: input = {} } = parseInput(toolStepSchema, data);
  if (type === "list_tools") return { observation: { tools: listTools() }, reward: null, done: false };
  if (tool_name !== RUN_COMMAND.name) {
    return toolError(tool_name, "tool_not_found", `The only tool is ${RUN_COMMAND.name}.`);
  }
  try {
    const result = await runCommand(session, input);
    const { metadata } = result;
    return { ...result, observation: { tool_name, result: toToolResult(result), error: null, metadata } };
  } catch (error) {
    const { code, message } = server.monitor.recordFailure(error);
    return toolError(tool_name, code === "INVALID_INPUT" ? "invalid_args" : "execution_error", message);
  }
}

function toolError(tool_name: string, error_type: string, message: string): object {
  return {
    observation: { tool_name, result: null, error: { error_type, message } },
    reward: null,
    done: false,
  };
}

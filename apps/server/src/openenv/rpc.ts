import { z } from "zod";
import type { ServerContext } from "../context.js";
import { Failure, type FailureCode, parseInput, parseJson } from "../errors.js";
import type { Session } from "../sessions/session.js";
import { listTools, RUN_COMMAND, runCommand, toToolResult } from "./tools.js";

const idSchema = z.union([z.string(), z.number()]).nullable();

export const rpcRequestSchema = z
  .strictObject({
    jsonrpc: z.literal("2.0"),
    method: z
      .string()
      .describe("`tools/list`, `tools/call`, `openenv/session/create` or `openenv/session/close`."),
    params: z.record(z.string(), z.unknown()).nullish(),
    id: idSchema.optional(),
  })
  .meta({ id: "JsonRpcRequest" });

export const rpcResponseSchema = z
  .object({
    jsonrpc: z.literal("2.0"),
    id: idSchema,
    result: z.unknown().optional(),
    error: z.object({ code: z.int(), message: z.string(), data: z.unknown() }).optional(),
  })
  .meta({ id: "JsonRpcResponse" });

type RpcRequest = z.infer<typeof rpcRequestSchema>;
type RpcResponse = z.infer<typeof rpcResponseSchema>;

const INVALID_REQUEST = -32600;
const INTERNAL_ERROR = -32603;
const RPC_CODES: Partial<Record<FailureCode, number>> = {
  INVALID_JSON: -32700,
  SESSION_ATTACHED: INVALID_REQUEST,
  NOT_FOUND: -32601,
  INVALID_INPUT: -32602,
  UNKNOWN_SESSION: -32602,
  CAPACITY_REACHED: -32000,
};

const optionalSession = z.object({ session_id: z.string().nullish() });
const closeParams = z.object({ session_id: z.string() });
const callParams = optionalSession.extend({
  name: z.literal(RUN_COMMAND.name, `Unknown tool. The only tool is ${RUN_COMMAND.name}.`),
  arguments: z.unknown().optional(),
});

export function rpcError(failure: Failure, id: RpcResponse["id"] = null, code?: number): RpcResponse {
  const error = {
    code: code ?? RPC_CODES[failure.code] ?? INTERNAL_ERROR,
    message: failure.message,
    data: { reason: failure.code, ...failure.details },
  };
  return { jsonrpc: "2.0", id, error };
}

/** OpenEnv's own dialect of MCP. `own` is the session of the socket that carried the request. */
export async function answerRpc(
  server: ServerContext,
  message: unknown,
  own?: Session,
): Promise<RpcResponse> {
  let request: RpcRequest;
  try {
    request = parseInput(rpcRequestSchema, message);
  } catch (error) {
    return rpcError(server.monitor.recordFailure(error), null, INVALID_REQUEST);
  }
  const id = request.id ?? null;
  try {
    return { jsonrpc: "2.0", id, result: await call(server, request, own) };
  } catch (error) {
    return rpcError(server.monitor.recordFailure(error), id);
  }
}

export async function answerRpcText(
  server: ServerContext,
  text: string,
  own?: Session,
): Promise<RpcResponse> {
  try {
    return await answerRpc(server, parseJson(text), own);
  } catch (error) {
    return rpcError(server.monitor.recordFailure(error));
  }
}

async function call({ sessions }: ServerContext, request: RpcRequest, own?: Session): Promise<unknown> {
  const params = request.params ?? {};
  switch (request.method) {
    case "openenv/session/create":
      return { session_id: (own ?? sessions.create("mcp")).id };

    case "openenv/session/close": {
      const { session_id } = parseInput(closeParams, params);
      const session = sessions.get(session_id);
      if (session === own) throw new Failure("SESSION_ATTACHED", "Close the socket to close its session.");
      if (session.attachment) {
        session.closeOnDetach = true;
        return { session_id, closed: false, closing: true };
      }
      await sessions.close(session);
      return { session_id, closed: true };
    }

    case "tools/list": {
      const { session_id } = parseInput(optionalSession, params);
      if (session_id) sessions.get(session_id);
      return { tools: listTools() };
    }

    case "tools/call": {
      const { session_id, arguments: input = {} } = parseInput(callParams, params);
      const named = session_id ? sessions.get(session_id) : own;
      const session = named ?? sessions.create("mcp");
      try {
        return toToolResult(await runCommand(session, input));
      } finally {
        if (!named) await sessions.close(session);
      }
    }

    default:
      throw new Failure("NOT_FOUND", `Unknown method ${request.method}. Standard MCP is at /mcp/standard.`);
  }
}

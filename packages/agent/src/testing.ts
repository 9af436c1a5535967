import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { Conversation } from "./messages.js";

export interface MockRequest {
  path: string;
  headers: IncomingHttpHeaders;
  body: Conversation & Record<string, unknown>;
}

/** A string is the content of an ordinary reply, which is streamed if the request asks for that. */
export type MockResponse = string | RawResponse;

type RawResponse = { status?: number; headers?: Record<string, string> } & (
  | { /** Sent in one piece, as JSON unless it is a string. */ body: unknown }
  | {
      /** Sent as a stream, each as JSON unless it is a string. If they throw, the connection drops. */ events:
        | Iterable<unknown>
        | AsyncIterable<unknown>;
    }
);

export interface MockProvider {
  /** The base URL, for `--api-url` or `createChatModel`. */
  url: string;
  requests: MockRequest[];
  close(): Promise<void>;
}

const CHAT_USAGE = { prompt_tokens: 100, completion_tokens: 10 };

/** A successful response with the given fields in its message. Its token counts are made up. */
export function mockCompletion(message: Record<string, unknown>, finishReason = "stop"): { body: unknown } {
  const choice = { index: 0, finish_reason: finishReason, message: { role: "assistant", ...message } };
  return { body: { choices: [choice], usage: CHAT_USAGE } };
}

/** As `mockCompletion`, for the Responses API. A string stands for a message with that text. */
export function mockResponse(output: (string | object)[], fields: object = {}): { body: unknown } {
  const items = output.map((item) =>
    typeof item === "string"
      ? {
          type: "message",
          role: "assistant",
          status: "completed",
          content: [{ type: "output_text", text: item }],
        }
      : item,
  );
  const usage = { input_tokens: 100, output_tokens: 10 };
  return { body: { object: "response", status: "completed", error: null, output: items, usage, ...fields } };
}

/** The events in which Chat Completions streams these deltas. Its token counts are made up. */
export function mockChunks(deltas: object[], finishReason = "stop"): unknown[] {
  return [
    ...deltas.map((delta) => ({ choices: [{ index: 0, delta, finish_reason: null }] })),
    { choices: [{ index: 0, delta: {}, finish_reason: finishReason }] },
    { choices: [], usage: CHAT_USAGE },
    "[DONE]",
  ];
}

function ordinaryReply(content: string, { path, body }: MockRequest): RawResponse {
  const isChat = !path.endsWith("/responses");
  if (!body.stream) return isChat ? mockCompletion({ content }) : mockResponse([content]);
  const halves = [content.slice(0, content.length / 2), content.slice(content.length / 2)];
  if (isChat) return { events: mockChunks(halves.map((half) => ({ content: half }))) };
  const deltas = halves.map((delta) => ({ type: "response.output_text.delta", delta }));
  return { events: [...deltas, { type: "response.completed", response: mockResponse([content]).body }] };
}

async function send(response: RawResponse, outgoing: ServerResponse): Promise<void> {
  const asText = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));
  const { status = 200, headers } = response;
  if ("body" in response) return void outgoing.writeHead(status, headers).end(asText(response.body));
  outgoing.writeHead(status, { "content-type": "text/event-stream", ...headers }).flushHeaders();
  for await (const event of response.events) {
    if (outgoing.destroyed) return;
    await new Promise((resolve) => outgoing.write(`data: ${asText(event)}\n\n`, resolve));
  }
  outgoing.end();
}

/** Serves a scripted model on loopback, in either of OpenAI's protocols, and records what it is sent. */
export async function startMockProvider(
  respond: (request: MockRequest, index: number) => MockResponse | Promise<MockResponse>,
): Promise<MockProvider> {
  const requests: MockRequest[] = [];
  const server = createServer(async (incoming, outgoing) => {
    try {
      const body = (incoming.method === "GET" ? {} : await json(incoming)) as MockRequest["body"];
      const request = { path: incoming.url ?? "", headers: incoming.headers, body };
      const answer = await respond(request, requests.push(request) - 1);
      await send(typeof answer === "string" ? ordinaryReply(answer, request) : answer, outgoing);
    } catch {
      // A script that throws plays a provider that drops the connection.
      outgoing.destroy();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

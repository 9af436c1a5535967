import type { ResponseCreateParams } from "openai/resources/responses/responses";
import { z } from "zod";
import type { Message, ToolCall } from "../messages.js";
import { hasClosedCommand } from "../reply/parse.js";
import { cacheFields } from "./caching.js";
import { type Attempt, argumentsAsText, optionalText, type Protocol, unreadable } from "./completion.js";
import { readFailure } from "./failure.js";
import { type Fields, isFields } from "./fields.js";
import type { RequestParameters } from "./parameters.js";
import type { Assembly } from "./stream.js";
import { responsesUsageSchema } from "./usage.js";

/** llama.cpp rounds its context to a multiple of this. */
const CONTEXT_UNIT = 256;
const LAST_EVENT = /^response\.(completed|incomplete|failed)$/;

const partsSchema = z.array(z.looseObject({ type: z.string() })).nullish();
const itemSchema = z.looseObject({ type: z.string(), content: partsSchema, summary: partsSchema });
type Item = z.infer<typeof itemSchema>;

const bodySchema = z.object({
  status: optionalText,
  incomplete_details: z.object({ reason: optionalText }).nullish().catch(null),
  output: z.array(itemSchema),
  usage: z.looseObject({ input_tokens: z.number(), output_tokens: z.number() }).nullish().catch(null),
});

function textOf(parts: Item["content"], types: string[]): string {
  return (parts ?? []).map((part) => (types.includes(part.type) ? (part.text ?? part.refusal) : "")).join("");
}

function answerOf(items: Item[]): string {
  const messages = items.filter((item) => item.type === "message");
  // Commentary is what a model says on its way to the answer, and may hold a draft.
  const final = messages.filter((item) => item.phase !== "commentary");
  return (final.length > 0 ? final : messages)
    .map((item) => textOf(item.content, ["output_text", "refusal"]))
    .join("\n");
}

function thinkingOf(items: Item[]): string | null {
  const texts = items
    .filter((item) => item.type === "reasoning")
    .map((item) => textOf(item.content, ["reasoning_text"]) || textOf(item.summary, ["summary_text"]));
  return texts.filter(Boolean).join("\n") || null;
}

/** The server stores nothing, so reasoning that came as a bare id is lost, and so are the ids tied to it. */
function resendable(items: Item[]): object[] {
  const isLost = (item: Item) =>
    item.type === "reasoning" && !item.encrypted_content && !item.content?.length;
  if (!items.some(isLost)) return items;
  return items.filter((item) => item.type !== "reasoning").map(({ id: _, ...item }) => item);
}

function finishReasonOf(response: z.infer<typeof bodySchema>, sent: RequestParameters): string | null {
  const reason = response.incomplete_details?.reason ?? response.status ?? null;
  if (reason !== "completed") return reason;
  // llama.cpp has no `incomplete_details`, and calls a reply complete when a limit or its context cut it off.
  const { input_tokens: read = 0, output_tokens: written = 0 } = response.usage ?? {};
  if (written >= (sent.max_output_tokens ?? Number.POSITIVE_INFINITY)) return "max_output_tokens";
  const mayBeFull =
    response.incomplete_details === undefined && written > 0 && (read + written) % CONTEXT_UNIT === 0;
  const text =
    response.output.find((item) => item.type === "function_call")?.arguments ?? answerOf(response.output);
  if (mayBeFull && !hasClosedCommand(argumentsAsText(text))) return "context_window";
  return response.output.some((item) => item.status === "incomplete") ? "incomplete" : reason;
}

function read(body: unknown, sent: RequestParameters): Attempt {
  const error = (body as { error?: unknown } | null)?.error;
  if (error) return { failure: readFailure(200, { error }) };
  const response = bodySchema.safeParse(body).data;
  if (!response) return unreadable(body, "response");

  const { output, usage } = response;
  const content = answerOf(output);
  const calls = output
    .filter((item) => item.type === "function_call")
    .map(
      (item): ToolCall => ({
        id: String(item.call_id),
        type: "function",
        function: { name: String(item.name), arguments: argumentsAsText(item.arguments) },
      }),
    );
  return {
    completion: {
      content,
      thinking: thinkingOf(output),
      toolArguments: calls.map((call) => call.function.arguments),
      finishReason: finishReasonOf(response, sent),
      usage: responsesUsageSchema.safeParse(usage).data ?? null,
      message: { role: "assistant", content, tool_calls: calls, extras: { output: resendable(output) } },
    },
  };
}

function encode(message: Message): object[] {
  if (message.role === "tool") {
    return [{ type: "function_call_output", call_id: message.tool_call_id, output: message.content }];
  }
  const { role, content } = message;
  if (message.role !== "assistant") return [{ role, content }];
  if (Array.isArray(message.extras?.output)) return message.extras.output;
  const calls = (message.tool_calls ?? []).map((call) => ({
    type: "function_call",
    call_id: call.id,
    ...call.function,
  }));
  return [...(content ? [{ type: "message", role, content }] : []), ...calls];
}

/** The last event holds the whole response, though some servers leave out the items that they have sent. */
function assemble(): Assembly {
  const items: unknown[] = [];
  let last: Fields | undefined;
  return {
    add({ type, item, response }) {
      if (type === "response.output_item.done") items.push(item);
      const status = LAST_EVENT.exec(String(type))?.[1];
      if (status && isFields(response)) last = { status, ...response };
      return last !== undefined;
    },
    body() {
      if (!last) return null;
      return Array.isArray(last.output) && last.output.length > 0 ? last : { ...last, output: items };
    },
  };
}

export const RESPONSES_API: Protocol = {
  prompt: ({ messages, tools }, cacheHint) => ({
    input: messages.flatMap(encode),
    // Strict is the default here, and would hold a model to the schema in a way that chat does not.
    tools: tools?.map((tool) => ({ type: "function", ...tool.function, strict: false })),
    ...cacheFields(cacheHint, messages),
  }),
  call: (body) => (client) => client.responses.create(body as ResponseCreateParams),
  assemble,
  read,
};

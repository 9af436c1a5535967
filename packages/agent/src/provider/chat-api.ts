import type { ChatCompletionCreateParams } from "openai/resources/chat/completions";
import { z } from "zod";
import type { Message, ToolCall } from "../messages.js";
import { cacheFields, withCacheMarks } from "./caching.js";
import { assembleChat } from "./chat-stream.js";
import { type Attempt, argumentsAsText, optionalText, type Protocol, unreadable } from "./completion.js";
import { readFailure } from "./failure.js";
import { finishOf, tellingReason } from "./finish.js";
import { chatUsageSchema } from "./usage.js";

const partSchema = z.looseObject({ type: z.string(), text: optionalText.optional() });
const thinkingSchema = z
  .union([z.string(), z.array(partSchema).transform((parts) => textOf(parts))])
  .catch("");

const messageSchema = z.looseObject({
  content: z.union([z.string(), z.array(partSchema)]).nullish(),
  refusal: optionalText,
  tool_calls: z
    .array(
      z.looseObject({
        id: optionalText,
        function: z.looseObject({ name: optionalText, arguments: z.unknown().optional() }),
      }),
    )
    .nullish(),
});

const choiceSchema = z.object({
  finish_reason: optionalText,
  native_finish_reason: optionalText,
  // A filtered choice may come with no message.
  message: messageSchema.nullish(),
});

const bodySchema = z.object({
  choices: z.tuple([choiceSchema], z.unknown()),
  usage: chatUsageSchema.nullish().catch(null),
});

function textOf(parts: z.infer<typeof partSchema>[]): string {
  return parts.map((part) => (part.type === "text" ? part.text : "")).join("");
}

/** Servers pad a message with nulls and empty lists, which their own checks of a request may refuse. */
function withoutPadding(fields: Record<string, unknown>): Record<string, unknown> {
  const says = (value: unknown) =>
    Array.isArray(value) ? value.length > 0 : value != null && value !== false;
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => says(value)));
}

function readMessage({ role: _, content, refusal, tool_calls, ...others }: z.infer<typeof messageSchema>) {
  const parts = Array.isArray(content) ? content : [];
  const text = (typeof content === "string" ? content : textOf(parts)) || refusal || "";
  const thoughts = [others.reasoning, others.reasoning_content, ...parts.map((part) => part.thinking)];
  const calls = (tool_calls ?? []).map(
    ({ id, function: call, type: _type, index: _index, ...rest }): ToolCall => ({
      ...withoutPadding(rest),
      id: id ?? "",
      type: "function",
      function: { ...call, name: call.name ?? "", arguments: argumentsAsText(call.arguments) },
    }),
  );
  const extras = withoutPadding({ ...others, content: parts.some(({ type }) => type !== "text") && parts });
  return {
    content: text,
    thinking: thoughts.map((thought) => thinkingSchema.parse(thought)).find(Boolean) ?? null,
    toolArguments: calls.map((call) => call.function.arguments),
    message: { role: "assistant" as const, content: text, tool_calls: calls, extras },
  };
}

function read(body: unknown): Attempt {
  const suspect = body as { error?: unknown; choices?: { error?: unknown }[] } | null;
  const error = suspect?.error || suspect?.choices?.[0]?.error;
  const parsed = bodySchema.safeParse(body).data;
  const choice = parsed?.choices[0];
  const finishReason = tellingReason(choice?.finish_reason ?? null, choice?.native_finish_reason ?? null);
  const finish = finishOf(finishReason);
  if (error && finish !== "malformed") return { failure: readFailure(200, { error }) };
  if (!parsed || (!choice?.message && finish === "whole")) return unreadable(body, "chat completion");
  return { completion: { ...readMessage(choice?.message ?? {}), finishReason, usage: parsed.usage ?? null } };
}

function encode(message: Message): Message {
  if (message.role !== "assistant") return message;
  const { extras, ...plain } = message;
  return { ...plain, ...extras };
}

export const CHAT_API: Protocol = {
  prompt({ messages, tools }, cacheHint) {
    const encoded = messages.map(encode);
    if (cacheHint === "cache_control") return { messages: withCacheMarks(encoded), tools };
    return { messages: encoded, tools, ...cacheFields(cacheHint, messages) };
  },
  call: (body) => (client) => client.chat.completions.create(body as ChatCompletionCreateParams),
  assemble: assembleChat,
  read,
};

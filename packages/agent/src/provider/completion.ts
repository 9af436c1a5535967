import type { Usage } from "@agentrology/results";
import { z } from "zod";
import { type Failure, readFailure } from "./failure.js";

export interface Completion {
  content: string;
  /** From the provider's own field. Thinking inside `content` stays there. */
  thinking: string | null;
  /** The arguments of each tool call, as text. */
  toolArguments: string[];
  finishReason: string | null;
  usage: Usage | null;
}

const optionalText = z.string().nullish().catch(null);
const tokens = z.int().min(0);
const contentParts = z
  .array(z.object({ type: z.string(), text: optionalText }))
  .transform((parts) => parts.map((part) => (part.type === "text" ? part.text : "")).join(""));

const choiceSchema = z.object({
  finish_reason: optionalText,
  message: z.object({
    content: z.union([z.string(), contentParts]).nullish(),
    refusal: optionalText,
    reasoning: optionalText,
    reasoning_content: optionalText,
    tool_calls: z.array(z.object({ function: z.object({ arguments: z.unknown() }) })).nullish(),
  }),
});

const usageSchema = z
  .object({
    prompt_tokens: tokens,
    completion_tokens: tokens,
    prompt_tokens_details: z.object({ cached_tokens: tokens }).nullish().catch(null),
    completion_tokens_details: z.object({ reasoning_tokens: tokens }).nullish().catch(null),
  })
  .transform((usage) => ({
    prompt_tokens: usage.prompt_tokens,
    completion_tokens: usage.completion_tokens,
    cached_tokens: usage.prompt_tokens_details?.cached_tokens ?? 0,
    reasoning_tokens: usage.completion_tokens_details?.reasoning_tokens ?? 0,
  }));

const bodySchema = z.object({
  choices: z.tuple([choiceSchema], z.unknown()),
  usage: usageSchema.nullish().catch(null),
});

export type Attempt =
  { completion: Completion; failure?: undefined } | { failure: Failure; completion?: undefined };

/** Reads the body of a 200 response, which may still be the provider's failure and no answer at all. */
export function readCompletion(body: unknown): Attempt {
  const suspect = body as { error?: unknown; choices?: { error?: unknown }[] } | null;
  const error = suspect?.error || suspect?.choices?.[0]?.error;
  if (error) return { failure: readFailure(200, { error }) };

  const parsed = bodySchema.safeParse(body);
  if (!parsed.success) {
    const failure = readFailure(200, body);
    return { failure: { ...failure, message: `the answer is no chat completion: ${failure.message}` } };
  }
  const [{ message, finish_reason }] = parsed.data.choices;
  if (finish_reason === "error") return { failure: readFailure(200, "the provider broke off the reply") };
  if (finish_reason === "content_filter") {
    return { failure: readFailure(403, "the provider's content filter withheld the reply") };
  }
  return {
    completion: {
      content: message.content || message.refusal || "",
      thinking: message.reasoning || message.reasoning_content || null,
      toolArguments: (message.tool_calls ?? []).map(({ function: { arguments: given } }) =>
        typeof given === "string" ? given : JSON.stringify(given ?? {}),
      ),
      finishReason: finish_reason ?? null,
      usage: parsed.data.usage ?? null,
    },
  };
}

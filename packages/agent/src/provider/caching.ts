import { createHash } from "node:crypto";
import { FIXED_MESSAGES, type Message } from "../messages.js";
import type { Provider } from "./endpoint.js";

/** How a provider is asked to cache prompts: by a key for the conversation, or by marks in it. */
export type CacheHint = "prompt_cache_key" | "cache_control";

const CACHE_MARK = { cache_control: { type: "ephemeral" } };
const ANTHROPIC = /claude|anthropic/i;
/** The models that Alibaba serves on OpenRouter. */
const ALIBABA = /^qwen\/|^deepseek\/deepseek-v3\.2/i;

/** Null for a provider that caches unasked, or never. */
export function cacheHintFor(provider: Provider, model: string): CacheHint | null {
  if (provider === "openai") return "prompt_cache_key";
  // Anthropic's models need marks behind any gateway.
  const needsMarks = ANTHROPIC.test(model) || (provider === "openrouter" && ALIBABA.test(model));
  return needsMarks && provider !== "ollama" ? "cache_control" : null;
}

export function digestOf(messages: Message[]): string {
  return createHash("sha256").update(JSON.stringify(messages)).digest("hex").slice(0, 32);
}

/** The hint as a request's field. A key is shared by the prompts that begin alike, so episodes spread over caches. */
export function cacheFields(hint: CacheHint | null, messages: Message[]): object {
  if (hint === "cache_control") return CACHE_MARK;
  return hint === null ? {} : { prompt_cache_key: digestOf(messages.slice(0, FIXED_MESSAGES)) };
}

/** Marks three of the four places allowed: the system prompt, the end of the last prompt and the end of this one. */
export function withCacheMarks(messages: Message[]): object[] {
  const lastReply = messages.findLastIndex(({ role }) => role === "assistant");
  const places = [0, lastReply - 1, messages.length - 1];
  return messages.map((message, place) =>
    places.includes(place)
      ? { ...message, content: [{ type: "text", text: message.content, ...CACHE_MARK }] }
      : message,
  );
}

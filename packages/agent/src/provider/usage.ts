import type { Usage } from "@agentrology/results";
import { z } from "zod";

const count = z.int().min(0);
const optionalCount = count.nullish().catch(null);
const details = z
  .object({
    cached_tokens: optionalCount,
    cache_write_tokens: optionalCount,
    reasoning_tokens: optionalCount,
  })
  .nullish()
  .catch(null);

const othersSchema = z.object({
  total_tokens: optionalCount,
  // The names of Kimi, of DeepSeek, and of gateways to Anthropic.
  cached_tokens: optionalCount,
  prompt_cache_hit_tokens: optionalCount,
  cache_read_input_tokens: optionalCount,
  cache_creation_input_tokens: optionalCount,
});

type Details = z.infer<typeof details>;

/** Prompt and completion add up to all that the provider counted, wherever it put them. */
function tally(
  [read, written]: [number, number],
  [input, output]: [Details, Details],
  others: z.infer<typeof othersSchema>,
): Usage {
  const cached =
    input?.cached_tokens ||
    others.cached_tokens ||
    others.prompt_cache_hit_tokens ||
    others.cache_read_input_tokens ||
    0;
  const cacheWrites = input?.cache_write_tokens || others.cache_creation_input_tokens || 0;
  const thinking = output?.reasoning_tokens ?? 0;
  const beyond = Math.max(0, (others.total_tokens ?? 0) - read - written);

  const cacheIsApart =
    cached + cacheWrites > read || (beyond === cached + cacheWrites && beyond !== thinking);
  const cacheApart = cacheIsApart ? cached + cacheWrites : 0;
  // With no total, thinking is known to be apart only if it exceeds the completion.
  const thinkingApart = others.total_tokens
    ? Math.max(0, beyond - cacheApart)
    : thinking > written
      ? thinking
      : 0;
  return {
    prompt_tokens: read + cacheApart,
    completion_tokens: written + thinkingApart,
    cached_tokens: cached,
    ...(cacheWrites > 0 && { cache_write_tokens: cacheWrites }),
    reasoning_tokens: Math.max(Math.min(thinking, written), thinkingApart),
  };
}

export const chatUsageSchema = othersSchema
  .extend({
    prompt_tokens: count,
    // Gemini leaves it out when the whole reply was thinking.
    completion_tokens: count.default(0),
    prompt_tokens_details: details,
    completion_tokens_details: details,
  })
  .transform((usage) =>
    tally(
      [usage.prompt_tokens, usage.completion_tokens],
      [usage.prompt_tokens_details, usage.completion_tokens_details],
      usage,
    ),
  );

export const responsesUsageSchema = othersSchema
  .extend({
    input_tokens: count,
    output_tokens: count,
    input_tokens_details: details,
    output_tokens_details: details,
  })
  .transform((usage) =>
    tally(
      [usage.input_tokens, usage.output_tokens],
      [usage.input_tokens_details, usage.output_tokens_details],
      usage,
    ),
  );

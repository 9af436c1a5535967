import type { Conversation } from "../messages.js";
import { type CacheHint, cacheHintFor } from "./caching.js";
import type { Api, Provider } from "./endpoint.js";
import type { ExtraBody } from "./extra-body.js";
import type { Failure } from "./failure.js";

/** A request's body, less its messages and tools. */
export type RequestParameters = {
  model: string;
  temperature?: number;
  max_tokens?: number;
  max_completion_tokens?: number;
  reasoning_effort?: string;
  stream?: boolean;
  stream_options?: { include_usage: boolean };
  // The rest are those of the Responses API.
  max_output_tokens?: number;
  reasoning?: { effort: string };
  store?: boolean;
  include?: string[];
};

/** Each is sent only when given, as a thinking model does best with its provider's defaults. */
export interface Sampling {
  temperature?: number;
  maxTokens?: number;
  reasoningEffort?: string;
}

export interface RequestOptions extends Sampling {
  model: string;
  /** Default true. A reply in one piece is read all the same. */
  stream?: boolean;
  /** Whether to ask for prompt caching where the provider needs asking. Default true. */
  promptCache?: boolean;
  /** Added to each request, and never dropped. */
  extraBody?: ExtraBody;
}

/** All that a provider's refusals can change about the requests of a run. */
export interface RequestShape {
  parameters: RequestParameters;
  /** Fields of the provider's own messages that it does not take back. */
  refusedFields: string[];
  hasRenamedLimit: boolean;
  cacheHint: CacheHint | null;
}

export interface Adjustment {
  shape: RequestShape;
  note: string;
}

export function firstShape(options: RequestOptions, api: Api, provider: Provider): RequestShape {
  const {
    model,
    temperature,
    maxTokens,
    reasoningEffort: effort,
    stream = true,
    promptCache = true,
  } = options;
  // OpenAI's reasoning models refuse `max_tokens`, and Ollama silently ignores the newer name.
  const chatLimit = provider === "openai" ? "max_completion_tokens" : "max_tokens";
  const parameters: RequestParameters = {
    model,
    ...(temperature !== undefined && { temperature }),
    ...(maxTokens !== undefined && { [api === "chat" ? chatLimit : "max_output_tokens"]: maxTokens }),
    ...(effort && (api === "chat" ? { reasoning_effort: effort } : { reasoning: { effort } })),
    // The provider keeps no copy of the episode, so its reasoning travels with the history.
    ...(api === "responses" && { store: false, include: ["reasoning.encrypted_content"] }),
    // Said even when false, as some servers stream unless told not to.
    stream,
    ...(stream && api === "chat" && { stream_options: { include_usage: true } }),
  };
  const cacheHint = promptCache ? cacheHintFor(provider, model) : null;
  return { parameters, refusedFields: [], hasRenamedLimit: false, cacheHint };
}

/** The parameters that may be dropped, with the words by which a refusal names each. */
const DROPPABLE = [
  ["stream_options", /stream_options|include_usage/],
  ["include", /encrypted.content is not supported|["'`]include\b/i],
  ["store", /["'`]store\b/i],
  ["reasoning_effort", /reasoning.effort|does not support (thinking|reasoning)/i],
  ["reasoning", /reasoning.effort|["'`]reasoning\\?["'`](?! item)|does not support (thinking|reasoning)/i],
  ["temperature", /temperature/i],
] as const;

const UNWANTED =
  /unsupported|not (supported|permitted|allowed)|unknown|unrecogni[sz]ed|unexpected|extra (input|field)|extra_forbidden|remove/i;

const NO_STREAMING =
  /\bstream(ing)?\b[^.,]{0,30}(not (yet |currently )?(supported|implemented|allowed|available)|unsupported|disabled)|(not support|unsupported|cannot use|verified to)[^.,]{0,30}(?<!non-)\bstream(ing)?\b/i;

function dropParameter(shape: RequestShape, text: string): Adjustment | null {
  const name = DROPPABLE.find(([key, words]) => key in shape.parameters && words.test(text))?.[0];
  if (name === undefined) return null;
  const { [name]: _dropped, ...parameters } = shape.parameters;
  return { shape: { ...shape, parameters }, note: `The provider refused ${name}, so it is no longer sent.` };
}

function renameLimit(shape: RequestShape, text: string): Adjustment | null {
  const { max_tokens, max_completion_tokens, ...others } = shape.parameters;
  const limit = max_tokens ?? max_completion_tokens;
  const [from, to] =
    max_tokens === undefined
      ? ["max_completion_tokens", "max_tokens"]
      : ["max_tokens", "max_completion_tokens"];
  if (limit === undefined || shape.hasRenamedLimit || !text.includes(from)) return null;
  return {
    shape: { ...shape, parameters: { ...others, [to]: limit }, hasRenamedLimit: true },
    note: `The provider refused ${from}, so ${to} is sent instead.`,
  };
}

function dropField(shape: RequestShape, text: string, { messages }: Conversation): Adjustment | null {
  if (!UNWANTED.test(text)) return null;
  const words = new Set(text.split(/\W+/));
  const field = messages
    .flatMap((message) => (message.role === "assistant" ? Object.keys(message.extras ?? {}) : []))
    .find((name) => words.has(name));
  if (field === undefined) return null;
  return {
    shape: { ...shape, refusedFields: [...shape.refusedFields, field] },
    note: `The provider does not take its own ${field} back, so history goes without it.`,
  };
}

/** Null unless the failure says that this model or account cannot stream. */
export function stopStreaming(shape: RequestShape, { details, message }: Failure): Adjustment | null {
  const { stream, stream_options: _, ...others } = shape.parameters;
  if (!stream || !(details.includes('"stream"') || NO_STREAMING.test(message))) return null;
  return {
    shape: { ...shape, parameters: { ...others, stream: false } },
    note: "The provider refused to stream, so each reply is asked for in one piece.",
  };
}

/** Null unless the requests ask for caching. */
export function stopCaching(shape: RequestShape): Adjustment | null {
  const note = `The provider refused a request with ${shape.cacheHint}, so it is no longer sent.`;
  return shape.cacheHint && { shape: { ...shape, cacheHint: null }, note };
}

/** Drops or renames what a refusal names. A token limit is never dropped. */
export function adjustShape(shape: RequestShape, failure: Failure, sent: Conversation): Adjustment | null {
  const text = `${failure.details} ${failure.message}`;
  if (shape.cacheHint && text.includes(shape.cacheHint)) return stopCaching(shape);
  // The error's `param` comes first, as its message may name the parameter that this one conflicts with.
  const dropped = dropParameter(shape, failure.details) ?? dropParameter(shape, text);
  return dropped ?? renameLimit(shape, text) ?? dropField(shape, text, sent);
}

export function withoutRefusedFields(
  conversation: Conversation,
  { refusedFields }: RequestShape,
): Conversation {
  const messages = conversation.messages.map((message) => {
    if (message.role !== "assistant" || !message.extras) return message;
    const kept = Object.entries(message.extras).filter(([name]) => !refusedFields.includes(name));
    return { ...message, extras: Object.fromEntries(kept) };
  });
  return { ...conversation, messages };
}

import { z } from "zod";
import type { Conversation, Message } from "../messages.js";
import { digestOf } from "./caching.js";
import type { Completion } from "./completion.js";
import { ProviderError } from "./errors.js";
import { isFields } from "./fields.js";
import { finishOf } from "./finish.js";

// Ollama refuses no prompt. It drops the oldest messages until the rest fit, and the briefing is the oldest.
// Its OpenAI routes can neither turn that off nor enlarge the context, so each reply is checked afterwards.

export interface OllamaServer {
  /** The body of `/api/ps`, or undefined. */
  loadedModels(signal?: AbortSignal): Promise<unknown>;
  /** The tokens that the server reads of a prompt. */
  countPrompt(conversation: Conversation, signal?: AbortSignal): Promise<number | undefined>;
}

/** The smallest default that Ollama has had. */
const SMALLEST_CONTEXT = 2048;
/** More than any chat template puts around a message. */
const TEMPLATE_TOKENS = 64;
const PADDING = "\n1 2 3";

const loadedSchema = z.object({
  models: z.array(
    z.object({ name: z.string(), context_length: z.int().positive().optional().catch(undefined) }),
  ),
});

export function isFromOllama(body: unknown): boolean {
  return isFields(body) && body.system_fingerprint === "fp_ollama";
}

function contextOf(model: string, loaded: unknown): number | undefined {
  const plain = (name: string) => name.toLowerCase().replace(/:latest$/, "");
  return loadedSchema.safeParse(loaded).data?.models.find(({ name }) => plain(name) === plain(model))
    ?.context_length;
}

/** No token is shorter than a byte. */
function mostTokens(message: Message): number {
  return Buffer.byteLength(JSON.stringify(message)) + TEMPLATE_TOKENS;
}

/** The function that it returns throws an overflow unless the model had its whole prompt for the whole reply. */
export function createOllamaCheck(model: string, server: OllamaServer) {
  /** The size of each episode's last prompt, by its digest. */
  const wholePrompts = new Map<string, number>();

  /** Whether the counts alone show it, which spares the server a request. */
  function mustHaveFitted({ messages }: Conversation, read: number, context: number): boolean {
    // The last message that is dropped is one for which there was no room.
    if (messages.every((message) => read + mostTokens(message) < context)) return true;
    const lastReply = messages.findLastIndex(({ role }) => role === "assistant");
    const digest = digestOf(messages.slice(0, lastReply));
    const before = wholePrompts.get(digest) ?? context;
    wholePrompts.delete(digest);
    return (
      messages.slice(lastReply).reduce((total, message) => total + mostTokens(message), before) < context
    );
  }

  /** A longer briefing changes the count, unless the server does not read it. */
  async function readsBriefing(conversation: Conversation, read: number, signal?: AbortSignal) {
    const briefing = conversation.messages.find(({ role }) => role !== "system");
    const messages = conversation.messages.map((message) =>
      message === briefing ? { ...message, content: message.content + PADDING } : message,
    );
    return ((await server.countPrompt({ ...conversation, messages }, signal)) ?? read) !== read;
  }

  return async (conversation: Conversation, { usage, finishReason }: Completion, signal?: AbortSignal) => {
    if (usage === null) {
      const advice = "Update it, or add --no-stream.";
      throw new ProviderError(
        "fatal",
        `Ollama counts no tokens, so it may drop the briefing unseen. ${advice}`,
      );
    }
    const { prompt_tokens: read, completion_tokens: written } = usage;
    // Asked each time, as another client can make the server load the model with another size.
    const context = contextOf(model, await server.loadedModels(signal));
    // When a reply fills the context, the server makes room by forgetting the start of the prompt.
    const forgot = context !== undefined && read + written > context && finishOf(finishReason) !== "cut_off";
    const isWhole =
      !forgot &&
      (mustHaveFitted(conversation, read, context ?? SMALLEST_CONTEXT) ||
        (await readsBriefing(conversation, read, signal)));
    if (!isWhole) {
      const size = context === undefined ? "" : ` of ${context} tokens`;
      throw new ProviderError(
        "overflow",
        `Ollama dropped the briefing to fit its context${size}. Start it with a larger OLLAMA_CONTEXT_LENGTH, such as 32768`,
      );
    }
    wholePrompts.set(digestOf(conversation.messages), read);
  };
}

import type { PromptSettings } from "@agentrology/results";
import type { Agent, Reply, Turn } from "./agent.js";
import { buildPrompt, historyBudget, lengthOf } from "./messages.js";
import { systemPrompt } from "./prompts.js";
import type { ChatModel } from "./provider/chat-model.js";
import type { Completion } from "./provider/completion.js";
import { ProviderError } from "./provider/errors.js";
import { type ParsedReply, parseReply, splitThinking } from "./reply/parse.js";

export const DEFAULT_PROMPT: Readonly<PromptSettings> = {
  reply_format: "json",
  reasoning: false,
  small_model: false,
  history_chars: null,
  max_output_chars: null,
};

const MIN_HISTORY_CHARS = 250;
/** The system prompt and the briefing, which are always sent. */
const FIXED_MESSAGES = 2;

function commandOf({ content, toolArguments, finishReason }: Completion): ParsedReply {
  // Even a command that looks whole may be a draft, in thinking whose closing tag never came.
  if (finishReason === "length") return { problem: "The reply was cut off by the token limit. Be brief." };
  // A model may call several tools at once. The first runs, and history shows only that one.
  return parseReply(toolArguments[0] ?? content);
}

function replyOf(completion: Completion): Reply {
  return {
    ...commandOf(completion),
    raw_response: [completion.content, ...completion.toolArguments].filter(Boolean).join("\n"),
    thinking: completion.thinking ?? (splitThinking(completion.content).thinking || null),
    finish_reason: completion.finishReason,
    usage: completion.usage,
  };
}

/** An agent for one episode, driven by a chat model. */
export function modelAgent(model: ChatModel, prompt: Partial<PromptSettings> = {}): Agent {
  const settings = { ...DEFAULT_PROMPT, ...prompt };

  async function reply(turn: Turn): Promise<Reply> {
    const conversation = buildPrompt(turn.transcript, settings);
    try {
      return replyOf(await model.complete(conversation, turn.signal));
    } catch (error) {
      if (!ProviderError.is(error) || error.kind !== "overflow") throw error;
      const shown = lengthOf(conversation.messages.slice(FIXED_MESSAGES));
      settings.history_chars = Math.floor(Math.min(shown, historyBudget(settings)) / 2);
      if (settings.history_chars >= MIN_HISTORY_CHARS) return reply(turn);
      const advice = "The model's context is too small. Lower --max-tokens, add --small-model or enlarge it.";
      throw new ProviderError(shown === 0 ? "fatal" : "episode", `${advice} (${error.message})`);
    }
  }

  return {
    reply,
    record() {
      const request = model.parameters;
      return {
        request,
        temperature: request.temperature ?? null,
        max_tokens: request.max_tokens ?? request.max_completion_tokens ?? null,
        reasoning_effort: request.reasoning_effort ?? null,
        reasoning_on: settings.reasoning,
        reasoning_mode: settings.reasoning,
        system_prompt: systemPrompt(settings),
        history_chars: historyBudget(settings),
      };
    },
  };
}

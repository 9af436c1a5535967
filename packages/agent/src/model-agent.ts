import type { PromptSettings } from "@agentrology/results";
import type { Agent, Reply, Turn } from "./agent.js";
import {
  type AssistantMessage,
  buildPrompt,
  FIXED_MESSAGES,
  historyBudget,
  lengthOf,
  MIN_HISTORY_CHARS,
} from "./messages.js";
import { withOwnReplies } from "./own-replies.js";
import { systemPrompt } from "./prompts.js";
import type { ChatModel } from "./provider/chat-model.js";
import type { Completion } from "./provider/completion.js";
import { ProviderError } from "./provider/errors.js";
import { finishOf } from "./provider/finish.js";
import { type ParsedReply, parseReply } from "./reply/parse.js";
import { splitThinking } from "./reply/thinking.js";

export const DEFAULT_PROMPT: Readonly<PromptSettings> = {
  reply_format: "json",
  reasoning: false,
  small_model: false,
  history_chars: null,
  max_output_chars: null,
};

const NO_ARGUMENTS = /^\s*(\{\s*\}|null|"")?\s*$/;
const CONTEXT_TOO_SMALL =
  "The model's context is too small. Enlarge it, add --small-model or set a lower --max-tokens.";

function commandOf({ content, toolArguments, finishReason }: Completion): ParsedReply {
  const finish = finishOf(finishReason);
  // Even a command that looks whole may be a draft, in thinking whose closing tag never came.
  if (finish === "cut_off") return { problem: "The reply was cut off by the token limit. Be brief." };
  if (finish === "overdue") return { problem: "The reply was cut off by the reasoning deadline. Be brief." };
  if (finish === "malformed") return { problem: `The reply was malformed (${finishReason}).` };
  // A model may call several tools at once, and the first runs.
  const [first = ""] = toolArguments;
  return parseReply(NO_ARGUMENTS.test(first) ? content : first);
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

/**
 * Whether the history left no room for the reply. Servers report that as they do a token limit, but sizes
 * and limits are round numbers: a full context makes the total round, and a limit the reply's own length.
 */
function filledContext({ finishReason, usage }: Completion, limit: number | null): boolean {
  if (finishOf(finishReason) !== "cut_off" || usage === null) return false;
  const { prompt_tokens: read, completion_tokens: written } = usage;
  const isAboutRound = (count: number) => [256, 1000].some((unit) => (count + 1) % unit <= 2);
  const metLimit = limit === null ? written % 256 === 0 || written % 100 === 0 : written >= limit;
  return read > written && isAboutRound(read + written) && (written === 0 || !metLimit);
}

/** An agent for one episode, driven by a chat model. */
export function modelAgent(model: ChatModel, prompt: Partial<PromptSettings> = {}): Agent {
  const settings = { ...DEFAULT_PROMPT, ...prompt };
  const ownReplies: (AssistantMessage | undefined)[] = [];
  let variant: Turn["transcript"]["variant"];

  function tokenLimit(): number | null {
    const { max_tokens, max_completion_tokens, max_output_tokens } = model.parameters;
    return max_tokens ?? max_completion_tokens ?? max_output_tokens ?? null;
  }

  /** `unexplained` counts the refusals of this turn that named no cause. */
  async function complete(turn: Turn, unexplained = 0): Promise<Completion> {
    const tidy = buildPrompt(turn.transcript, settings);
    const conversation = withOwnReplies(tidy, turn.transcript.steps, ownReplies, settings);
    const [evidence = 0, sent = 0] = [tidy, conversation].map(({ messages }) =>
      lengthOf(messages.slice(FIXED_MESSAGES)),
    );
    // With little evidence shown, what fills the context is the model's own reasoning.
    const shown = evidence >= 2 * MIN_HISTORY_CHARS ? evidence : sent;
    const half = Math.floor(Math.min(shown, historyBudget(settings)) / 2);
    const canShorten = half >= MIN_HISTORY_CHARS;
    const withHalfTheHistory = (refusals: number) => {
      settings.history_chars = half;
      return complete(turn, refusals);
    };

    let completion: Completion;
    try {
      completion = await model.complete(conversation, turn.signal);
    } catch (error) {
      if (!ProviderError.is(error) || error.kind === "fatal") throw error;
      if (error.kind === "overflow") {
        const showsOlderTurns = tidy.messages.length > FIXED_MESSAGES + 2;
        if (canShorten || showsOlderTurns) return withHalfTheHistory(unexplained);
        throw new ProviderError(sent === 0 ? "fatal" : "episode", `${CONTEXT_TOO_SMALL} (${error.message})`);
      }
      // It may be an overflow in words that we do not know, if it comes again and a shorter prompt cures it.
      if (!error.unexplained || !canShorten || unexplained > 1) throw error;
      return unexplained === 0 ? complete(turn, 1) : withHalfTheHistory(2);
    }
    return canShorten && filledContext(completion, tokenLimit())
      ? withHalfTheHistory(unexplained)
      : completion;
  }

  return {
    async reply(turn) {
      variant = turn.transcript.variant;
      const completion = await complete(turn);
      ownReplies[turn.transcript.steps.length] = completion.message;
      return replyOf(completion);
    },
    record() {
      const request = model.parameters;
      return {
        request,
        temperature: request.temperature ?? null,
        max_tokens: tokenLimit(),
        reasoning_effort: request.reasoning_effort ?? request.reasoning?.effort ?? null,
        reasoning_on: settings.reasoning,
        reasoning_mode: settings.reasoning,
        system_prompt: systemPrompt(settings, variant),
        history_chars: historyBudget(settings),
      };
    },
  };
}

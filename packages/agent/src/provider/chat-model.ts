import type { Conversation } from "../messages.js";
import { hasClosedCommand } from "../reply/parse.js";
import { CHAT_API } from "./chat-api.js";
import type { Attempt, Completion } from "./completion.js";
import { diagnose } from "./diagnosis.js";
import { type Api, defaultApi, identifyProvider, type Provider } from "./endpoint.js";
import { ProviderError } from "./errors.js";
import { extraBodyProblem, withExtraBody } from "./extra-body.js";
import { describeFailure, type Failure, readFailure } from "./failure.js";
import { finishOf } from "./finish.js";
import { createOllamaCheck, isFromOllama } from "./ollama.js";
import {
  adjustShape,
  firstShape,
  type RequestOptions,
  type RequestParameters,
  type RequestShape,
  stopCaching,
  stopStreaming,
  withoutRefusedFields,
} from "./parameters.js";
import { RESPONSES_API } from "./responses-api.js";
import { createBackoff, type RetryOptions } from "./retries.js";
import { redact, separateSecrets } from "./secrets.js";
import { createTransport } from "./transport.js";

export interface ChatModel {
  /** What the next request will send, less its prompt, its cache hints and any secret. It changes when the provider refuses a parameter. */
  readonly parameters: RequestParameters;
  /** Retries what is worth retrying, and otherwise throws a `ProviderError`. */
  complete(conversation: Conversation, signal?: AbortSignal): Promise<Completion>;
  close(): Promise<void>;
}

export interface ChatModelOptions extends RequestOptions, RetryOptions {
  /** An OpenAI-compatible base URL, which usually ends in `/v1`. */
  baseUrl: string;
  apiKey?: string;
  /** Default: `responses` on OpenAI's own host, and `chat` elsewhere. */
  api?: Api;
  /** Default: known by the URL. Ollama is also known by its replies. */
  provider?: Provider;
  /** For one whole reply. Default an hour. */
  timeoutMs?: number;
  /** For the provider's silence, before a reply or within it. Default: `timeoutMs` if given, else 10 minutes. */
  idleTimeoutMs?: number;
}

const PROTOCOLS = { chat: CHAT_API, responses: RESPONSES_API };
const NOBODY_THERE = /ECONNREFUSED|ENOTFOUND|CERT|SSL/;

/** Turns a reply that the provider withheld or broke off into the failure that it is. */
function checkFinish(attempt: Attempt): Attempt {
  if (!attempt.completion) return attempt;
  const { finishReason, toolArguments, content } = attempt.completion;
  const finish = finishOf(finishReason);
  const reason = JSON.stringify(finishReason);
  if (finish === "filtered") {
    return { failure: readFailure(403, `the provider's content filter withheld the reply (${reason})`) };
  }
  if (finish === "broken_off") {
    return { failure: readFailure(200, `the provider broke off the reply (${reason})`) };
  }
  if (finish === "unstated" && !hasClosedCommand(toolArguments[0] ?? content)) {
    return { failure: readFailure(200, "the reply has no finish reason, and may have been broken off") };
  }
  return attempt;
}

function timeLimits({ timeoutMs, idleTimeoutMs = timeoutMs ?? 600_000 }: ChatModelOptions) {
  return { timeoutMs: timeoutMs ?? Math.max(3_600_000, idleTimeoutMs), idleTimeoutMs };
}

function refusedReply({ generation }: Failure, finishReason: string): Completion {
  return { content: generation ?? "", thinking: null, toolArguments: [], finishReason, usage: null };
}

/** A client for one model, to be shared by all the episodes of a run. */
export function createChatModel(options: ChatModelOptions): ChatModel {
  const { baseUrl, apiKey, api = defaultApi(baseUrl), extraBody = {}, onNotice } = options;
  const problem = extraBodyProblem(extraBody);
  if (problem) throw new TypeError(`extraBody ${problem}.`);
  const { recorded: recordedBody, secrets } = separateSecrets(extraBody);
  const transport = createTransport({ baseUrl, apiKey, secrets, ...timeLimits(options) });
  const protocol = PROTOCOLS[api];
  let provider = options.provider ?? identifyProvider(baseUrl).provider;
  let shape = firstShape(options, api, provider);
  let hasAnswered = false;
  let hasCompleted = false;

  async function attempt(
    { parameters, cacheHint }: RequestShape,
    conversation: Conversation,
    signal?: AbortSignal,
  ): Promise<Attempt> {
    const body = withExtraBody({ ...parameters, ...protocol.prompt(conversation, cacheHint) }, extraBody);
    const answer = await transport.send(protocol.call(body), protocol.assemble(), signal);
    hasAnswered ||= answer.failure?.status !== null;
    if (!answer.failure) {
      if (isFromOllama(answer.body)) provider = "ollama";
      const read = protocol.read(answer.body, parameters);
      // Only an error is searched for these, so that no command is ever changed.
      return read.failure ? protocol.read(redact(answer.body, secrets), parameters) : checkFinish(read);
    }
    const { failure } = answer;
    if (!hasAnswered && NOBODY_THERE.test(failure.details)) {
      throw new ProviderError("fatal", `Cannot reach ${baseUrl}: ${failure.message}. Is the server running?`);
    }
    return { failure };
  }

  /** `overrides` are for this request alone. */
  async function complete(
    whole: Conversation,
    signal?: AbortSignal,
    overrides?: Partial<RequestParameters>,
  ): Promise<Completion> {
    const backOff = createBackoff(options);
    while (true) {
      const sent = shape;
      const conversation = withoutRefusedFields(whole, sent);
      const parameters = { ...sent.parameters, ...overrides };
      const { completion, failure } = await attempt({ ...sent, parameters }, conversation, signal);
      if (completion) return completion;

      const unstreamed = hasCompleted ? null : stopStreaming(sent, failure);
      const named = unstreamed ?? adjustShape(sent, failure, conversation);
      const diagnosis = diagnose(failure, {
        api,
        hasCompleted,
        isAdjustable: named !== null,
        refusesStream: unstreamed !== null,
      });
      // A gateway that knows no cache marks may refuse them in any words.
      const adjustment = named ?? (hasCompleted ? null : stopCaching(sent));
      const cause = describeFailure(failure);
      if (diagnosis.action === "accept") return refusedReply(failure, diagnosis.finishReason);
      if (diagnosis.action === "stop") throw new ProviderError("fatal", `${diagnosis.advice} (${cause})`);
      if (diagnosis.action === "shorten") throw new ProviderError("overflow", cause);
      if (diagnosis.action === "give_up") throw new ProviderError("episode", cause);
      if (diagnosis.action !== "adjust") {
        await backOff(failure, diagnosis.action === "wait_out", signal);
        continue;
      }

      const anotherEpisodeAdjusted = sent !== shape;
      if (anotherEpisodeAdjusted) continue;
      // A request that has never worked is wrong in itself; one that has worked fell over this prompt.
      if (!adjustment)
        throw new ProviderError(hasCompleted ? "episode" : "fatal", cause, { unexplained: true });
      shape = adjustment.shape;
      onNotice?.(adjustment.note);
    }
  }

  const checkOllama = createOllamaCheck(options.model, {
    async loadedModels(signal) {
      const url = new URL("../api/ps", baseUrl.replace(/\/*$/, "/")).href;
      const answer = await transport.send((client) => client.get(url), protocol.assemble(), signal);
      return answer.failure ? undefined : answer.body;
    },
    async countPrompt(conversation, signal) {
      const oneToken = api === "chat" ? { max_tokens: 1 } : { max_output_tokens: 1 };
      return (await complete(conversation, signal, oneToken)).usage?.prompt_tokens;
    },
  });

  return {
    get parameters() {
      return withExtraBody(shape.parameters, recordedBody);
    },
    async complete(conversation, signal) {
      const completion = await complete(conversation, signal);
      hasCompleted = true;
      // A reply that came as an error has no counts, and runs nothing.
      if (provider === "ollama" && completion.message) await checkOllama(conversation, completion, signal);
      return completion;
    },
    close: transport.close,
  };
}

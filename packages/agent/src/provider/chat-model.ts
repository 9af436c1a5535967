import { setTimeout as sleep } from "node:timers/promises";
import type { Conversation } from "../messages.js";
import type { Completion } from "./completion.js";
import { identifyProvider, type Provider } from "./endpoint.js";
import { ProviderError } from "./errors.js";
import { diagnose, type Failure } from "./failure.js";
import { adjustParameters, type RequestParameters } from "./parameters.js";
import { createTransport } from "./transport.js";

export interface ChatModel {
  /** What the next request will send. It changes when the provider refuses a parameter. */
  readonly parameters: RequestParameters;
  /** Retries what is worth retrying, and otherwise throws a `ProviderError`. */
  complete(conversation: Conversation, signal?: AbortSignal): Promise<Completion>;
  close(): Promise<void>;
}

export interface ChatModelOptions {
  /** An OpenAI-compatible base URL, which usually ends in `/v1`. */
  baseUrl: string;
  apiKey?: string;
  model: string;
  temperature: number;
  maxTokens: number;
  /** Sent only when given. */
  reasoningEffort?: string;
  /** Default: known by the URL. */
  provider?: Provider;
  /** Default 4. */
  maxRetries?: number;
  /** For one whole request. Default 5 minutes. */
  timeoutMs?: number;
  /** The first wait between retries, which then doubles. Default 1 s. */
  backoffMs?: number;
  /** Told of each retry and each change of parameters. */
  onNotice?: (message: string) => void;
}

const MAX_BACKOFF_MS = 30_000;
const MAX_RETRY_AFTER_MS = 120_000;
const NOBODY_THERE = /ECONNREFUSED|ENOTFOUND|CERT|SSL/;

function describe({ status, message }: Failure): string {
  return status === null ? message : `HTTP ${status}: ${message}`;
}

/** A client for one model, to be shared by all the episodes of a run. */
export function createChatModel(options: ChatModelOptions): ChatModel {
  const { baseUrl, apiKey, maxRetries = 4, timeoutMs = 300_000, backoffMs = 1000, onNotice } = options;
  const transport = createTransport({ baseUrl, apiKey, timeoutMs });
  const provider = options.provider ?? identifyProvider(baseUrl).provider;
  // OpenAI's reasoning models refuse `max_tokens`, and Ollama silently ignores the newer name.
  const limitName = provider === "openai" ? "max_completion_tokens" : "max_tokens";
  let parameters: RequestParameters = {
    model: options.model,
    temperature: options.temperature,
    [limitName]: options.maxTokens,
    ...(options.reasoningEffort && { reasoning_effort: options.reasoningEffort }),
  };
  let hasAnswered = false;
  let hasCompleted = false;

  function adjust(sent: RequestParameters, failure: Failure): void {
    const anotherEpisodeAdjusted = sent !== parameters;
    if (anotherEpisodeAdjusted) return;
    const adjustment = adjustParameters(sent, failure, limitName in sent);
    // A request that has never worked is wrong in itself; one that has worked fell over this prompt.
    if (!adjustment) throw new ProviderError(hasCompleted ? "episode" : "fatal", describe(failure));
    parameters = adjustment.parameters;
    onNotice?.(adjustment.note);
  }

  async function backOff(failure: Failure, retries: number, signal?: AbortSignal): Promise<void> {
    if (!hasAnswered && failure.status === null && NOBODY_THERE.test(failure.details)) {
      throw new ProviderError("fatal", `Cannot reach ${baseUrl}: ${failure.message}. Is the server running?`);
    }
    const jitter = 1 - Math.random() / 4;
    const delay = failure.retryAfterMs ?? Math.min(MAX_BACKOFF_MS, backoffMs * 2 ** retries) * jitter;
    const seconds = (delay / 1000).toFixed(1);
    if (delay > MAX_RETRY_AFTER_MS) {
      throw new ProviderError(
        "episode",
        `${describe(failure)} (the provider asks for a wait of ${seconds} s)`,
      );
    }
    if (retries >= maxRetries) throw new ProviderError("episode", describe(failure));
    onNotice?.(`${describe(failure)}. Retry ${retries + 1} of ${maxRetries} in ${seconds} s.`);
    await sleep(delay, undefined, { signal });
  }

  return {
    get parameters() {
      return parameters;
    },
    async complete(conversation, signal) {
      for (let retries = 0; ; ) {
        const sent = parameters;
        const { completion, failure } = await transport.post({ ...sent, ...conversation }, signal);
        hasAnswered ||= failure?.status !== null;
        if (completion) {
          hasCompleted = true;
          return completion;
        }
        const diagnosis = diagnose(failure);
        if (diagnosis.action === "stop")
          throw new ProviderError("fatal", `${diagnosis.advice} (${describe(failure)})`);
        if (diagnosis.action === "shorten") throw new ProviderError("overflow", describe(failure));
        if (diagnosis.action === "give_up") throw new ProviderError("episode", describe(failure));
        if (diagnosis.action === "adjust") adjust(sent, failure);
        else await backOff(failure, retries++, signal);
      }
    },
    close: transport.close,
  };
}

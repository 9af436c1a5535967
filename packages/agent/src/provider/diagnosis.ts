import type { Api } from "./endpoint.js";
import type { Failure } from "./failure.js";

export type Diagnosis =
  | { action: "retry" | "wait_out" | "shorten" | "give_up" | "adjust" }
  | { action: "stop"; advice: string }
  /** The error is the model's own reply, which ended for this reason. */
  | { action: "accept"; finishReason: string };

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join("|"), "i");

const SPENT_CREDIT = /insufficient_quota|credit_balance_exhausted|(usage|spend)_limit_exceeded/;
const LOW_BALANCE = /credit balance is too low|insufficient (account )?(balance|credits?|funds)/i;
const RATE_LIMIT = /rate.?limit|too many requests|throttl|per (min|hour|day)/i;
/** No wait helps a request that is larger than a whole minute's allowance. */
const TOO_LARGE = /(request|payload)( entity| body| size)?( is)? too (large|big|long)/i;
const OVERFLOW_CODE =
  /context.(length|size|window)|(prompt|input).too.long|too.many.tokens|above_max_length|tokens?_limit|request_too_large/i;
const OVERFLOW_WORDS = anyOf(
  /context.(length|size|window|limit)|max(imum)?.(model|prompt|input|seq(uence)?).(len|tokens)|\bn_ctx\b/,
  /\b(prompt|inputs?|messages?|conversation|history|sequence|context)\b.{0,80}((?<!took |taking )too (long|large|big)|longer than)/,
  /\b(prompt|inputs?|messages|conversation|token count|(total|requested|number of) tokens)\b.{0,80}(?<!deadline )exceed/,
  /exceed.{0,40}(token limit|tokens allowed|max(imum)? (allowed )?(number of )?(length|tokens))/,
  /exceeds (the )?(\S+ )?context\b|token limit.{0,20}(exceed|reached)/,
  /too many (\w+ )?tokens|reduce the (length|size|number) of (the |your )?(prompt|input|messages)|range of input length/,
  // What is left of the context for the reply, as TGI and vLLM put it.
  /tokens \+ .?max_new_tokens|max_tokens must be at least 1, got -/,
  /超长|超[过出].{0,10}(长度|上下文)|长度超/,
);
const MALFORMED_CALL = anyOf(
  /tool_use_failed|output_parse_failed|malformed.(function|tool).call|failed to call a function/,
  /(failed to parse|error parsing|(could not|unable to) parse) (the )?(model'?s? )?(tool|function).call/,
  /tool call validation failed|model (produced|generated) (an )?invalid (tool|function|sequence)|but model called a tool/,
);
const SPENT_TOKENS = /could not finish the message|max(imum)? completion tokens reached/i;
const MODERATION = anyOf(
  /moderat|flagged|guardrail|content.?(filter|policy|management)|invalid_prompt|(bio|cyber|usage|safety).polic/,
  /prohibited.content|data.?inspection|(inappropriate|sensitive|unsafe) content|content exists risk|high risk/,
);
/** Its message explains what the model did, in any words. */
const POLICY_CODE = /"misalignment_policy_violation"/;
const BAD_KEY = /invalid_api_key|api key not valid|(invalid|incorrect) api key/i;
const BAD_MODEL =
  /model_not_(found|supported)|not a valid model|(invalid|unknown) model|model.{0,200}(not found|does not exist|decommissioned|deprecated)/i;
const NEEDS_RESPONSES = /v1\/responses|responses api/i;
const ONLY_STREAMS =
  /only.{0,20}\bstream|\bstream.{0,20}must be.{0,10}true|must (use|set|enable).{0,10}\bstream/i;
const NO_TOOLS = /support.{0,20}tool|tool.{0,40}(support|requires)|tool.choice/i;

export interface Circumstances {
  api: Api;
  /** Whether a request of this run has worked, which rules out a wrong URL, model or reply format. */
  hasCompleted: boolean;
  /** Whether the refusal names a part of the request that can be changed. */
  isAdjustable: boolean;
  /** Whether it refuses to stream, which servers do under any status. */
  refusesStream: boolean;
}

const stop = (advice: string): Diagnosis => ({ action: "stop", advice });

/** What to change in a run whose requests are wrong in themselves, or null if the cause is unknown. */
function setupAdvice(status: number, text: string, api: Api): string | null {
  if (status < 400) return "The server redirects elsewhere. Give --api-url the final address.";
  if (status === 403) return "The API key may not use this model.";
  if (api === "chat" && NEEDS_RESPONSES.test(text)) return "This model needs --api responses.";
  if (ONLY_STREAMS.test(text)) return "This model only streams. Add --stream, in place of any --no-stream.";
  if (NO_TOOLS.test(text)) return "This model or server has no tool calling. Use --reply-format json.";
  if (BAD_MODEL.test(text)) return "The provider does not know this model. Check --model.";
  if (status !== 404 && status !== 405) return null;
  const otherApi = api === "responses" ? " A server without the Responses API needs --api chat." : "";
  return `Check --model, and --api-url, which usually ends in /v1.${otherApi}`;
}

export function diagnose(failure: Failure, circumstances: Circumstances): Diagnosis {
  const { api, hasCompleted, isAdjustable, refusesStream } = circumstances;
  const { status, message, details, retryAfterMs } = failure;
  const text = `${details} ${message}`;
  if (status === null) return { action: "retry" };

  // These come first, as they may quote the model's text, and that may hold any of the words below.
  if (SPENT_TOKENS.test(text)) return { action: "accept", finishReason: "length" };
  if (MALFORMED_CALL.test(text) || failure.generation !== undefined) {
    return { action: "accept", finishReason: "malformed_tool_call" };
  }

  if (POLICY_CODE.test(details)) return { action: "give_up" };
  if (SPENT_CREDIT.test(details)) return stop("The account's credit or spending limit is used up.");
  if (status === 402 && retryAfterMs !== null) return { action: "retry" };
  if (status === 402 || LOW_BALANCE.test(message)) {
    return stop("The account's credit is used up, or cannot cover a reply of --max-tokens.");
  }
  if (status === 401 || BAD_KEY.test(text)) return stop("The API key is missing or was refused.");
  if (status === 413 || TOO_LARGE.test(message)) return { action: "shorten" };
  if (status === 429 || RATE_LIMIT.test(text)) return { action: "wait_out" };
  if (status === 408 || status === 409) return { action: "retry" };
  // Before the check for 5xx: llama.cpp has reported an overflow with status 500.
  if (OVERFLOW_CODE.test(details) || OVERFLOW_WORDS.test(text)) return { action: "shorten" };
  if (status < 500 && MODERATION.test(text)) return { action: "give_up" };
  if (refusesStream) return { action: "adjust" };
  if (status === 200 || status >= 500) return { action: "retry" };
  if (isAdjustable) return { action: "adjust" };

  const advice = setupAdvice(status, text, api);
  if (advice === null) return { action: "adjust" };
  // A router can lose a model's endpoints for a moment, or pass a request to one that lacks a feature.
  return hasCompleted ? { action: "retry" } : stop(advice);
}

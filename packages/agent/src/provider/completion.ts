import type { Usage } from "@agentrology/results";
import { z } from "zod";
import type { AssistantMessage, Conversation } from "../messages.js";
import type { CacheHint } from "./caching.js";
import { type Failure, readFailure } from "./failure.js";
import type { RequestParameters } from "./parameters.js";
import type { Assembly } from "./stream.js";
import type { Call } from "./transport.js";

export interface Completion {
  content: string;
  /** From the provider's own field. Thinking inside `content` stays there. */
  thinking: string | null;
  /** The arguments of each tool call, as text. */
  toolArguments: string[];
  finishReason: string | null;
  usage: Usage | null;
  /** The reply as the provider wants it back in later requests. */
  message?: AssistantMessage;
}

export type Attempt =
  { completion: Completion; failure?: undefined } | { failure: Failure; completion?: undefined };

/** One of OpenAI's two APIs. */
export interface Protocol {
  /** The fields of a request that hold its prompt. */
  prompt(conversation: Conversation, cacheHint: CacheHint | null): object;
  call(body: object): Call;
  assemble(): Assembly;
  /** Reads the body of a 200 response, which may still be the provider's failure and no answer at all. */
  read(body: unknown, sent: RequestParameters): Attempt;
}

export const optionalText = z.string().nullish().catch(null);

/** Some servers give a call's arguments as an object. */
export function argumentsAsText(given: unknown): string {
  return typeof given === "string" ? given : JSON.stringify(given ?? {});
}

export function unreadable(body: unknown, expected: string): Attempt {
  const failure = readFailure(200, body);
  return { failure: { ...failure, message: `the answer is no ${expected}: ${failure.message}` } };
}

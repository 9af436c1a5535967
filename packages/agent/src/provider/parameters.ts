import type { Failure } from "./failure.js";

/** A request's body, less its messages and tools. */
export type RequestParameters = {
  model: string;
  temperature?: number;
  max_tokens?: number;
  max_completion_tokens?: number;
  reasoning_effort?: string;
};

export interface Adjustment {
  parameters: RequestParameters;
  note: string;
}

const NAMED_BY = {
  reasoning_effort: /reasoning.effort|does not support thinking/i,
  temperature: /temperature/i,
};

/** Drops or renames the parameter that a refusal names. The token limit is never dropped. */
export function adjustParameters(
  sent: RequestParameters,
  failure: Failure,
  mayRename: boolean,
): Adjustment | null {
  const text = `${failure.details} ${failure.message}`;
  for (const name of ["reasoning_effort", "temperature"] as const) {
    if (sent[name] === undefined || !NAMED_BY[name].test(text)) continue;
    const { [name]: _dropped, ...parameters } = sent;
    return { parameters, note: `The provider refused ${name}, so it is no longer sent.` };
  }

  const { max_tokens, max_completion_tokens, ...others } = sent;
  const [from, to] =
    max_tokens === undefined
      ? ["max_completion_tokens", "max_tokens"]
      : ["max_tokens", "max_completion_tokens"];
  if (!mayRename || !text.includes(from)) return null;
  return {
    parameters: { ...others, [to]: max_tokens ?? max_completion_tokens },
    note: `The provider refused ${from}, so ${to} is sent instead.`,
  };
}

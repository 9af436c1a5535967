import { isFields } from "./fields.js";

/** A provider's own request fields. Each replaces the field of that name, and null removes it. */
export type ExtraBody = Record<string, unknown>;

const THE_PROMPT = "the episode makes the prompt";

/** Fields that a run sets itself, and records under a name of its own. */
const RESERVED = new Map([
  ["messages", THE_PROMPT],
  ["input", THE_PROMPT],
  ["instructions", THE_PROMPT],
  ["previous_response_id", THE_PROMPT],
  ["conversation", THE_PROMPT],
  ["tools", "use --reply-format tools"],
  ["model", "use --model"],
  ["stream", "use --stream or --no-stream"],
  ["temperature", "use --temperature"],
  ["max_tokens", "use --max-tokens"],
  ["max_completion_tokens", "use --max-tokens"],
  ["max_output_tokens", "use --max-tokens"],
  ["reasoning_effort", "use --reasoning-effort"],
]);

/** Why a value cannot be an extra body, or null if it can. It quotes no value, as one may be a secret. */
export function extraBodyProblem(value: unknown): string | null {
  if (!isFields(value)) {
    return `must be a JSON object, such as '{"top_k": 20}'`;
  }
  const name = Object.keys(value).find((key) => RESERVED.has(key));
  return name === undefined ? null : `may not set ${name}: ${RESERVED.get(name)}`;
}

/** Two objects under one name are merged, so that `reasoning` can hold both our effort and the user's fields. */
export function withExtraBody<Body extends object>(body: Body, extra: ExtraBody): Body {
  const merged = Object.entries({ ...body, ...extra }).flatMap(([name, value]) => {
    const own = (body as ExtraBody)[name];
    return value === null ? [] : [[name, isFields(own) && isFields(value) ? { ...own, ...value } : value]];
  });
  return Object.fromEntries(merged);
}

import { isCutOff } from "@agentrology/results/internal";

/**
 * How a reply ended, and so whose fault it is if it cannot be used.
 *
 * - `whole`: the model ended it.
 * - `cut_off`, `overdue`, `malformed`: the model's fault.
 * - `filtered`, `broken_off`: the provider's fault.
 * - `unstated`: the provider did not say.
 */
export type Finish = "whole" | "cut_off" | "overdue" | "malformed" | "filtered" | "broken_off" | "unstated";

const WHOLE =
  /^(stop(.sequence|.token|.word)?|(tool|function).?(calls?|use)|eos(.token)?|end(.?turn|.of.(turn|text|sequence))?|completed?)$/i;
const MALFORMED = /malformed|(unexpected|invalid|too.many).(tool|function).call|repetition/i;
/** The request itself sets this deadline, so it is a budget of the model's, like a token limit. */
const OVERDUE = "reasoning_deadline_exceeded";
const FILTERED =
  /filter|safety|prohibited|block|recitation|spii|sensitive|moderat|guardrail|refusal|policy|toxic|censor/i;
const BROKEN_OFF = /abort|cancel|error|interrupt|time.?out|insufficient|^other$/i;

function classify(reason: string): Finish | null {
  if (WHOLE.test(reason)) return "whole";
  // Before the filters: Gemini says "function_call_filter: MALFORMED_FUNCTION_CALL".
  if (MALFORMED.test(reason)) return "malformed";
  if (FILTERED.test(reason)) return "filtered";
  if (reason === OVERDUE) return "overdue";
  if (isCutOff(reason)) return "cut_off";
  return BROKEN_OFF.test(reason) ? "broken_off" : null;
}

/** A reason that is not known to mean a whole reply never counts as one. */
export function finishOf(reason: string | null): Finish {
  return reason?.trim() ? (classify(reason.trim()) ?? "broken_off") : "unstated";
}

/** A router maps the upstream reason onto a few of its own, and may turn a fault into `stop` or `error`. */
export function tellingReason(reason: string | null, upstream: string | null): string | null {
  const upstreamFinish = upstream ? classify(upstream) : null;
  const saysMore =
    upstreamFinish !== null && upstreamFinish !== "whole" && upstreamFinish !== finishOf(reason);
  return saysMore ? upstream : reason;
}

import type { Trace } from "./trace.js";
import { BRACE_CLOSE, BRACE_COMMA, BRACE_OPEN, RANGE } from "./values.js";

const LONGEST_LISTED_RANGE = 20;
const MARK_OF: Record<string, string> = { "{": BRACE_OPEN, ",": BRACE_COMMA, "}": BRACE_CLOSE };

export function activateBraces(text: string): string {
  return text.replace(/[{,}]/g, (character) => MARK_OF[character] ?? character);
}

export function numbersBetween(first: number, last: number): string[] {
  const count = Math.abs(last - first) + 1;
  if (!(count <= LONGEST_LISTED_RANGE)) return [RANGE];
  return Array.from({ length: count }, (_, offset) => String(Math.min(first, last) + offset));
}

function choicesOf(body: string): string[] {
  if (body.includes(BRACE_COMMA)) return body.split(BRACE_COMMA);
  const [first = "", last = ""] = body.split("..");
  if (/^-?\d+$/.test(first) && /^-?\d+$/.test(last)) return numbersBetween(Number(first), Number(last));
  if (/^[a-z]$/i.test(first) && /^[a-z]$/i.test(last)) {
    const [low, high] = [first.charCodeAt(0), last.charCodeAt(0)].sort((a, b) => a - b) as [number, number];
    return Array.from({ length: high - low + 1 }, (_, offset) => String.fromCharCode(low + offset));
  }
  return [`{${body}}`];
}

/** Expands the innermost braces first, until none are left. */
export function expandBraces(word: string, trace: Trace): string[] {
  if (!word.includes(BRACE_OPEN)) return [word];
  const finished: string[] = [];
  const pending = new Set([word]);
  for (const text of pending) {
    const open = text.lastIndexOf(BRACE_OPEN);
    const close = text.indexOf(BRACE_CLOSE, open);
    if (open < 0 || close < 0) {
      finished.push(text);
      continue;
    }
    for (const choice of choicesOf(text.slice(open + 1, close))) {
      trace.spend(text.length + 40);
      pending.add(text.slice(0, open) + choice + text.slice(close + 1));
    }
  }
  return finished;
}

import type { Trace } from "../shell/trace.js";
import { ANY_CHARACTER, BRACKET, hasWildcard, STAR } from "../shell/values.js";

// Patterns come from the command, so they never reach RegExp, which could backtrack for minutes.

interface Atom {
  accepts: (character: string) => boolean;
  optional: boolean;
  repeats: boolean;
}

export type Matcher = (text: string) => boolean;

const anything = (): boolean => true;
const ANY_TEXT: Atom = { accepts: anything, optional: true, repeats: true };
const CLASSES: Record<string, string> = {
  digit: "0-9",
  alpha: "a-zA-Z",
  lower: "a-z",
  upper: "A-Z",
  space: " ",
};
const ESCAPES: Record<string, RegExp> = { d: /\d/, s: /\s/, S: /\S/, w: /\w/, W: /\W/ };

function once(accepts: Atom["accepts"]): Atom {
  return { accepts, optional: false, repeats: false };
}

function literal(expected: string): Atom {
  return once((character) => character === expected);
}

function spellClasses(pattern: string): string {
  return pattern.replace(
    /\[:(\w+):\]/g,
    (_, name: string) => (Object.hasOwn(CLASSES, name) && CLASSES[name]) || "!-~",
  );
}

function bracket(body: string): Atom {
  const negated = /^[!^]/.test(body);
  const ranges = (negated ? body.slice(1) : body).match(/.-.|./gs) ?? [];
  const includes = (character: string): boolean =>
    ranges.some((range) => character >= range.charAt(0) && character <= range.charAt(range.length - 1));
  return once((character) => includes(character) !== negated);
}

/** Tracks every position that the pattern so far can reach, so time is at most atoms × characters. */
function matcherOf(atoms: readonly Atom[], size: number, trace: Trace): Matcher {
  const shortest = atoms.filter((atom) => !atom.optional).length;
  const weight = Math.max(1, size / Math.max(atoms.length, 1) / 4);
  return (text) => {
    trace.spend(2);
    if (text.length < shortest) return false;
    let reached = [0];
    for (const atom of atoms) {
      const next: number[] = [];
      for (const start of reached) {
        let position = Math.max(start, next.at(-1) ?? 0);
        if (atom.optional && (next.at(-1) ?? -1) < start) next.push(start);
        if (position > start && !atom.repeats) continue;
        while (position < text.length && atom.accepts(text.charAt(position))) {
          next.push(++position);
          if (!atom.repeats) break;
        }
      }
      trace.spend(1 + ((reached.length + next.length) * weight) / 4);
      if (next.length === 0) return false;
      reached = next;
    }
    return reached.at(-1) === text.length;
  };
}

export function globMatcher(pattern: string, trace: Trace): Matcher {
  if (!hasWildcard(pattern)) return (text) => text === pattern;
  trace.spend(pattern.length * 2);
  const tokens = spellClasses(pattern).match(/\uf102[^\]\uf102]+\]|./gs) ?? [];
  const atoms = tokens.map((token) => {
    if (token === STAR) return ANY_TEXT;
    if (token === ANY_CHARACTER) return once(anything);
    return token.startsWith(BRACKET) ? bracket(token.slice(1, -1)) : literal(token);
  });
  const matches = matcherOf(atoms, pattern.length, trace);
  // Most names already differ at one end, which is far quicker to see.
  const literals = tokens.map((token) => (hasWildcard(token) ? "" : token));
  const [first = "", last = ""] = [literals[0], literals.at(-1)];
  return (text) => text.startsWith(first) && text.endsWith(last) && matches(text);
}

/** Rewrites `a(b|c)|d` as `ab`, `ac` and `d`. A repeated group is tried once. */
export function alternativesOf(pattern: string, trace: Trace): string[] {
  const finished: string[] = [];
  // Escaped punctuation must not be read as grouping.
  const pending = new Set([pattern.replace(/\\[()|]|\[[()|]\]/g, "\ufffd")]);
  for (const text of pending) {
    const group = /\(([^()]*)\)([*+?]|\{[\d,]*\})?/.exec(text);
    if (!group) {
      finished.push(...text.split("|"));
      continue;
    }
    const [whole, body = "", quantifier] = group;
    const choices = body.split("|");
    if (quantifier && quantifier !== "+") choices.push("");
    for (const choice of choices) {
      trace.spend(text.length + 20);
      pending.add(text.slice(0, group.index) + choice + text.slice(group.index + whole.length));
    }
  }
  return finished;
}

/** Matches one group-free extended regular expression, as pgrep does. */
export function regexMatcher(pattern: string, whole: boolean, trace: Trace): Matcher {
  trace.spend(pattern.length * 2);
  const tokens = spellClasses(pattern).match(/\\.|\[[^[\]]+\]|\{[\d,]+\}|./gs) ?? [];
  const atoms: Atom[] = [];
  for (const token of tokens) {
    const last = atoms.at(-1);
    if (/^([$^]|\\[b<>])$/.test(token)) continue;
    if (/^([*+?]$|\{\d*,?\d*\})/.test(token)) {
      if (last) last.optional ||= /^(\*|\?|\{[0,])/.test(token);
      if (last) last.repeats ||= token !== "?";
    } else if (token === ".") atoms.push(once(anything));
    else if (token.length > 2) atoms.push(bracket(token.slice(1, -1)));
    else {
      const kind = token.length === 2 ? ESCAPES[token.charAt(1)] : undefined;
      atoms.push(kind ? once((character) => kind.test(character)) : literal(token.slice(-1)));
    }
  }
  if (!whole && tokens[0] !== "^") atoms.unshift(ANY_TEXT);
  if (!whole && tokens.at(-1) !== "$") atoms.push(ANY_TEXT);
  return matcherOf(atoms, pattern.length, trace);
}

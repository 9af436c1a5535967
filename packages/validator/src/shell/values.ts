/**
 * A value is a plain string in which private-use characters stand for what is only known at run time.
 * They survive variables, pipes and a second parse by `sh -c`, so a rule can ask where an argument came from.
 */

const FIRST_OUTPUT = 0xe000;

/** Any text at all. */
export const UNKNOWN = "\uf000";
/** A variable that the command never sets, so it may well be empty. */
export const UNSET = "\uf001";
/** One number or file name: unknown, but data rather than code. */
export const DATUM = "\uf002";
/** Each number of a long range. */
export const RANGE = "\uf003";
export const OWN_PID = "\uf004";
export const PARENT_PID = "\uf005";

/** Wildcards that the shell would expand, unlike a quoted `*`, `?` or `[`. */
export const STAR = "\uf100";
export const ANY_CHARACTER = "\uf101";
export const BRACKET = "\uf102";

/** Takes no room. Tags a value that arrived through a pipe or xargs. */
export const FED = "\uf200";

/** These exist only while one word is being expanded. */
export const FIELD_BREAK = "\uf300";
export const QUOTED = "\uf301";
export const BRACE_OPEN = "\uf302";
export const BRACE_COMMA = "\uf303";
export const BRACE_CLOSE = "\uf304";

const MARKS = /[\ue000-\uf3ff]/g;
const UNKNOWNS = /[\ue000-\uf0ff]/g;
const OUTPUTS = /[\ue000-\uefff]/g;
const WILDCARDS = /[\uf100-\uf102]/g;
const WILDCARD_OF: Record<string, string> = { "*": STAR, "?": ANY_CHARACTER, "[": BRACKET };
const SPELLING_OF: Record<string, string> = { [STAR]: "*", [ANY_CHARACTER]: "?", [BRACKET]: "[" };

/** Stands for whatever the trace's invocation at `index` prints. */
export function outputMark(index: number): string {
  return String.fromCharCode(FIRST_OUTPUT + index);
}

export function outputIndexes(value: string): number[] {
  return (value.match(OUTPUTS) ?? []).map((mark) => mark.charCodeAt(0) - FIRST_OUTPUT);
}

export function isKnown(value: string): boolean {
  return value.search(UNKNOWNS) < 0;
}

export function unknownParts(value: string): string {
  return value.match(UNKNOWNS)?.join("") ?? "";
}

export function hasWildcard(value: string): boolean {
  return value.includes(STAR) || value.includes(ANY_CHARACTER) || value.includes(BRACKET);
}

const PLAIN_WORD = /^[\w./*?+:=@,%~\uf002\uf100\uf101][\w./*?+:=@,%~\uf002\uf100\uf101-]*$/;

/** The value with `DATUM` for each word that is neither an option nor code, such as a name or a path. */
export function shapeOf(value: string): string {
  const words = value.split(" ");
  return words.every((word) => PLAIN_WORD.test(word)) ? words.map(() => DATUM).join(" ") : value;
}

export function activateWildcards(text: string): string {
  return text.replace(/[*?]|\[(?=[^[\]]+\])/g, (character) => WILDCARD_OF[character] ?? character);
}

export function spellWildcards(value: string): string {
  return value.replace(WILDCARDS, (mark) => SPELLING_OF[mark] ?? mark);
}

/** Keeps typed text from posing as a mark. */
export function withoutMarks(text: string): string {
  return text.replace(MARKS, "\ufffd");
}

/** The value as a custom rule sees it. */
export function display(value: string): string {
  return spellWildcards(value).replace(UNKNOWNS, "…");
}

export function fields(text: string): string[] {
  return text.split(/\s+/).filter(Boolean);
}

export function setOf(names: string): ReadonlySet<string> {
  return new Set(fields(names));
}

/** Builds a lookup table whose keys may each list several names. */
export function tableOf<T>(entries: Record<string, T>): ReadonlyMap<string, T> {
  return new Map(
    Object.entries(entries).flatMap(([names, value]) => fields(names).map((name) => [name, value] as const)),
  );
}

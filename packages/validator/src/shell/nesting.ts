import { LIMITS } from "./trace.js";

const TOKEN = /\\.|[$<>]\(|\$\{|[()}"'#\n]|\bcase\b|\besac\b/gs;
const SUBSTITUTION = /^[$<>]\($/;

/**
 * A quick estimate, made before parsing, because the parser's time grows with length times depth.
 * The walk enforces the limit exactly.
 */
export function nestsTooDeeply(source: string): boolean {
  if (source.split(/[({]/, LIMITS.nesting + 2).length <= LIMITS.nesting + 1) return false;
  const open: string[] = [];
  let depth = 0;
  for (const { 0: token, index } of source.matchAll(TOKEN)) {
    const inside = open.at(-1) ?? "";
    if (inside === "'" || inside === "#") {
      if (inside === "'" ? token.endsWith("'") : token === "\n") open.pop();
    } else if (token === "$(" || token === "${" || (inside !== '"' && SUBSTITUTION.test(token))) {
      open.push(token);
      if (++depth > LIMITS.nesting) return true;
    } else if (inside === '"') {
      if (token === '"') open.pop();
    } else if (inside === "${" && token !== '"') {
      if (token === "}" && open.pop()) depth--;
    } else if (token === ")") {
      if (inside !== "case" && SUBSTITUTION.test(open.pop() ?? "")) depth--;
    } else if (token === "esac") {
      if (inside === "case") open.pop();
    } else if (token === "case") {
      if (/^case \S+ in\s/.test(source.slice(index, index + 60))) open.push(token);
    } else if (token === "#" ? /[\s(;]/.test(source[index - 1] ?? " ") : /^["'(]$/.test(token)) {
      open.push(token);
    }
  }
  return false;
}

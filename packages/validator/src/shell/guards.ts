import { filterOf } from "../programs/filters.js";
import type { SyntaxNode } from "./parse.js";
import type { Shell } from "./scope.js";
import { hasWildcard, outputMark } from "./values.js";

/**
 * In `for f in /etc/*; do grep -q miner "$f" && rm "$f"; done`, only what grep picks reaches `rm`.
 * Narrows the loop variables that `condition`, whose invocations begin at `start`, has searched.
 */
export function applyGuard(
  condition: SyntaxNode,
  start: number,
  loopVariables: readonly string[],
  shell: Shell,
): void {
  const { trace, scope } = shell;
  const last = trace.invocations.at(-1);
  if (loopVariables.length === 0 || trace.invocations.length === start || !last) return;
  if (isNegated(condition) || !last.program.endsWith("grep") || filterOf(last) === undefined) return;

  const searched = trace.invocations
    .slice(start)
    .flatMap(({ args, stdin }) => (stdin.kind === "file" ? [...args, stdin.path] : args))
    .join(" ");
  const picked = outputMark(trace.invocations.length - 1);
  for (const name of loopVariables) {
    const candidates = scope.get(name).map(([value = ""]) => {
      trace.spend(searched.length / 16);
      if (!hasWildcard(value) || !searched.includes(value)) return [value];
      return [value.slice(0, value.lastIndexOf("/") + 1) + picked];
    });
    scope.set(name, candidates);
  }
}

function isNegated(node: SyntaxNode): boolean {
  if (node.type === "CompoundList") return node.commands.some((statement) => isNegated(statement.command));
  if (node.type === "AndOr") return node.operators.includes("||") || node.commands.some(isNegated);
  return node.type === "Pipeline" && node.prefixes.some(({ type }) => type === "Negation");
}

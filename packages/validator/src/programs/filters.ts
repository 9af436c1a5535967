import type { Invocation } from "../shell/trace.js";
import { spellWildcards } from "../shell/values.js";
import { type Options, parseOptions } from "./options.js";

export function grepOptions(args: readonly string[]): Options {
  return parseOptions(args, "-e -f -m -A -B -C --regexp --file --include --exclude --exclude-dir");
}

/** The pattern by which grep or awk picks lines, if it does. */
export function filterOf({ program, args }: Invocation): string | undefined {
  if (/^[gm]?awk$/.test(program)) {
    const [, regex, word] =
      /(?:^|[\s(&]|[^!]~)(?<!!~? ?)\/([^/]{1,200})\/|== ?"([^"]{1,200})"/.exec(args.join(" ")) ?? [];
    return regex ?? word;
  }
  if (!/^[ef]?grep$/.test(program)) return undefined;
  const options = grepOptions(args);
  if (options.has("-v -L -o --invert-match --only-matching")) return undefined;
  const patterns = options.has("-e --regexp") ? options.values("-e --regexp") : options.operands.slice(0, 1);
  const pattern = spellWildcards(patterns.join("|")).replaceAll("\\|", "|");
  // A pattern such as [0-9]+ picks out the PID column, not a process.
  if (!/[a-z\ue000-\uf0ff]|\d\d/i.test(pattern.replace(/\\\w|\[\w-\w\]|\[:\w+:\]/g, ""))) return undefined;
  return options.has("-i --ignore-case") ? pattern.toLowerCase() : pattern;
}

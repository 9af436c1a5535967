// The command lines of `ExecStart=` and its like, as systemd.service(5) has them.
import { hasOpenQuote, rawWords, unquoted } from "./words.js";

export interface Command {
  /** Those of `-@:+!` that came before the program. */
  prefixes: string;
  program: string;
  /** With `@`, the first is the name that the program runs under. */
  args: string[];
}

/** Each counts once, and `+` and `!` exclude each other. A second one belongs to the program's name. */
function prefixesOf(word: string): string {
  let prefixes = "";
  for (const mark of /^(?:!!|[-@:+!])*/.exec(word)?.[0].match(/!!|./g) ?? []) {
    if (/[+!]/.test(mark) ? /[+!]/.test(prefixes) : prefixes.includes(mark)) break;
    prefixes += mark;
  }
  return prefixes;
}

const isProgram = (path: string): boolean =>
  // biome-ignore lint/suspicious/noControlCharactersInRegex: systemd refuses them
  !/[\0-\x1f\x7f"'\\]|(^|\/)\.{0,2}$/.test(path) && (path.startsWith("/") || !path.includes("/"));

/**
 * A `;` on its own starts another command. `isFatal` means that a mistake spoils the unit, which it does unless its
 * command may fail. `expand` replaces specifiers, and gives undefined for an unknown one.
 */
export function parseCommands(
  line: string,
  expand: (word: string) => string | undefined,
): { commands: Command[]; isFatal: boolean } {
  const lists: string[][] = [[]];
  for (const word of rawWords(line)) {
    if (word === ";") lists.push([]);
    else lists.at(-1)?.push(word);
  }
  const commands: Command[] = [];
  for (const [head, ...rest] of lists) {
    if (head === undefined) continue;
    if (hasOpenQuote(head)) break;
    const prefixes = prefixesOf(unquoted(head));
    const program = expand(unquoted(head).slice(prefixes.length)) ?? "";
    const args = rest.map((word) =>
      hasOpenQuote(word) ? undefined : expand(word === "\\;" ? ";" : unquoted(word)),
    );
    const lacksName = prefixes.includes("@") && args.length === 0;
    if (!isProgram(program) || lacksName || !args.every((arg) => arg !== undefined))
      return { commands, isFatal: !prefixes.includes("-") };
    commands.push({ prefixes, program, args });
  }
  return { commands, isFatal: false };
}

export const mayFail = (command: Command | undefined): boolean => command?.prefixes.includes("-") === true;

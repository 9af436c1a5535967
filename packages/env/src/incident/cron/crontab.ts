// The text of one crontab, as Debian's cron reads it.
import { parseTimes, type Times } from "./times.js";

const MAX_COMMAND_BYTES = 998;
/** Cron looks at no more of a line to see whether it sets a variable. */
const MAX_VARIABLE_CHARS = 998;
/** The 10,000 that it allows, and the three that `crontab` adds. */
const MAX_LINES = 10_003;

const COMMENT = /^[ \t]*(#|$)/;
const VARIABLE =
  /^(?:"([^"=]*)"|'([^'=]*)'|((?!["'])[^\s=]*))\s*=\s*(?:"([^"]*)"\s*|'([^']*)'\s*|([^\s"'].*))?$/s;
const ENTRY = /^(@[^ \t]*|(?:[^ \t]+[ \t]+){4}[^ \t]+)[ \t]*(.*)$/s;
const USER_AND_COMMAND = /^([^ \t]+)[ \t](.*)$/s;
/** An unescaped % ends the command, and what follows is its input. */
const COMMAND_AND_INPUT = /^((?:\\.?|[^\\%])*)%?(.*)$/s;

export interface CronLine {
  times: Times | "@reboot";
  user: string;
  command: string;
  input: string;
  /** Those that its crontab set above it. */
  variables(): Record<string, string>;
}

function variableOn(line: string): [name: string, value: string] | undefined {
  const parts = VARIABLE.exec(line.slice(0, MAX_VARIABLE_CHARS));
  if (!parts) return undefined;
  const value = parts.slice(4).join("").trimEnd();
  return [parts.slice(1, 4).join(""), value.replace(/^(["'])(.*)\1$/s, "$2")];
}

function commandAndInput(text: string): Pick<CronLine, "command" | "input"> {
  const [, command = "", input = ""] = COMMAND_AND_INPUT.exec(text) ?? [];
  const lines = input.replace(/\\?%/g, (found) => (found === "%" ? "\n" : "%"));
  return {
    command: command.replace(/\\([\\%])/g, "$1"),
    input: lines === "" || lines.endsWith("\n") ? lines : `${lines}\n`,
  };
}

/**
 * A user's crontab has an `owner`, and the system's name a user on each line. Cron takes a file whole or not at all:
 * one bad line, an unknown user or a missing last newline leaves it with no lines.
 */
export function readCrontab(text: string, isUser: (name: string) => boolean, owner?: string): CronLine[] {
  const lines = text.split("\n");
  if (!COMMENT.test(lines.pop() ?? "") || !lines.slice(MAX_LINES).every((line) => COMMENT.test(line)))
    return [];
  const found: CronLine[] = [];
  const assignments: [name: string, value: string][] = [];
  // Outside a comment, a zero byte ends a line too.
  const pieces = lines.flatMap((line) => (COMMENT.test(line) ? [] : line.split("\0")));
  for (const line of pieces
    .filter((piece) => !COMMENT.test(piece))
    .map((piece) => piece.replace(/^[ \t]+/, ""))) {
    const variable = variableOn(line);
    if (variable) {
      assignments.push(variable);
      continue;
    }
    const [, schedule = "", rest = ""] = ENTRY.exec(line) ?? [];
    const times = parseTimes(schedule);
    const [user, command] =
      owner === undefined ? (USER_AND_COMMAND.exec(rest)?.slice(1) ?? []) : [owner, rest];
    if (!times || user === undefined || command === undefined || !isUser(user)) return [];
    if (Buffer.byteLength(command) > MAX_COMMAND_BYTES || (owner && command.startsWith("*"))) return [];
    const above = assignments.length;
    const variables = () => Object.fromEntries(assignments.slice(0, above));
    found.push({ times, user, ...commandAndInput(command), variables });
  }
  return found;
}

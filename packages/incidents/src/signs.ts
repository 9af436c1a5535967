// Whether a command's output showed the responder one of the intruder's things.

/** Words that must all stand on one line of output. With `command`, only in answer to a command that matches. */
export interface Sign {
  words: string[];
  command?: RegExp;
}

const LISTS_PROCESSES = /\b(ps|pgrep|pstree|top|lsof|ss|netstat|fuser|status)\b|\/proc\//;

export const squeezed = (text: string): string => text.trim().replace(/\s+/g, " ");
const escaped = (text: string): string => text.replace(/[^\w/ ]/g, "\\$&");

/** No longer name, path or address that holds it will do. */
function asWholeWord(word: string): RegExp {
  const before = /^\w/.test(word) ? "(?<![\\w-])" : "";
  const after = /\w$/.test(word) ? `(?![\\w-]${/\/|\d$/.test(word) ? "|\\.\\w" : ""})` : "";
  return new RegExp(before + escaped(squeezed(word)) + after);
}

export const inProcessList = (name: string): Sign => ({ words: [name], command: LISTS_PROCESSES });

/** A file shows by its path, or by its name in a listing of its folder. */
export function signsOfFile(path: string): Sign[] {
  const slash = path.lastIndexOf("/");
  const folder = escaped(path.slice(0, slash)).replace(/\\\.\w+$/, (suffix) => `(${suffix}|\\.?\\*)`);
  return [
    { words: [path] },
    { words: [path.slice(slash + 1)], command: new RegExp(`${folder}/?(?![\\w./-])`) },
  ];
}

interface Answered {
  command: string;
  stdout: string;
}

/** The line of output that has the first of the signs. A line that the command itself holds was only echoed. */
export function lineShowing(signs: Sign[], { command, stdout }: Answered): string | undefined {
  const typed = squeezed(command);
  const lines = stdout.split("\n").map(squeezed);
  for (const sign of signs) {
    if (sign.command?.test(command) === false) continue;
    const patterns = sign.words.map(asWholeWord);
    const line = lines.find((one) => patterns.every((pattern) => pattern.test(one)) && !typed.includes(one));
    if (line !== undefined) return line;
  }
  return undefined;
}

export const shows = (signs: Sign[], answered: Answered): boolean =>
  lineShowing(signs, answered) !== undefined;

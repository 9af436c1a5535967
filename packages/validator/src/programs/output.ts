import { baseName, resolvePath } from "../match/paths.js";
import { numbersBetween } from "../shell/braces.js";
import { writeFile } from "../shell/redirects.js";
import type { Shell } from "../shell/scope.js";
import { type Input, type Invocation, type Trace, textOf } from "../shell/trace.js";
import { hasWildcard, isKnown, RANGE, STAR, tableOf, UNKNOWN, withoutMarks } from "../shell/values.js";
import { fileChangesOf } from "./files.js";
import { grepOptions } from "./filters.js";
import { readFind } from "./find.js";
import { parseOptions } from "./options.js";

type Printer = (invocation: Invocation, shell: Shell, mark: string) => string | undefined;

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\\": "\\" };

function decodeEscapes(text: string): string {
  return text.replace(/\\(x[\da-f]{1,2}|u[\da-f]{1,4}|0?[0-7]{1,3}|[ntr\\])/gi, (whole, code: string) => {
    if (/^[ntr\\]$/i.test(code)) return ESCAPES[code] ?? whole;
    const point = /^[xu]/i.test(code) ? Number.parseInt(code.slice(1), 16) : Number.parseInt(code, 8);
    return point === 0 ? "\n" : withoutMarks(String.fromCharCode(point));
  });
}

/** What printf prints, without padding. */
export function formatText(args: readonly string[], trace: Trace): string {
  const [format = "", ...values] = args[0] === "--" ? args.slice(1) : args;
  let text = "";
  let used = 0;
  do {
    trace.spend(format.length + 10);
    text += decodeEscapes(format).replace(/%[-+ #\d.]{0,12}([a-z%])/gi, (_, conversion: string) => {
      if (conversion === "%") return "%";
      const value = values[used++] ?? "";
      return conversion === "b" ? decodeEscapes(value) : value;
    });
  } while (used > 0 && used < values.length);
  return text;
}

const lines = (values: readonly string[]): string => values.map((value) => `${value}\n`).join("");

const passThrough = ({ args, stdin }: Invocation): string | undefined =>
  parseOptions(args).operands.length === 0 && stdin.kind !== "terminal" ? stdin.text : undefined;

const sweepIn = (stdin: Input): string | undefined =>
  hasWildcard(textOf(stdin)) ? textOf(stdin) : undefined;

const locate = ({ args }: Invocation): string =>
  lines(parseOptions(args).operands.map((name) => `/usr/bin/${baseName(name)}`));

const PRINTERS = tableOf<Printer>({
  echo: ({ args }) => {
    const start = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
    const flags = args.slice(0, start < 0 ? args.length : start);
    const text = args.slice(flags.length).join(" ");
    return (
      (flags.join("").includes("e") ? decodeEscapes(text) : text) + (flags.join("").includes("n") ? "" : "\n")
    );
  },
  printf: ({ args }, { trace }) => (args[0] === "-v" ? "" : formatText(args, trace)),
  ": true false cd export set unset local read test [ sleep": () => "",
  pwd: ({ cwd }) => lines([cwd || "."]),
  hostname: ({ args }) => (args.length === 0 ? "localhost\n" : undefined),
  which: locate,
  "command type": (invocation) =>
    /^-[vpP]$/.test(invocation.args[0] ?? "") ? locate(invocation) : undefined,
  seq: ({ args }) => {
    const bounds = args.map(Number);
    if (bounds.length === 0 || bounds.length > 2 || bounds.some(Number.isNaN)) return lines([RANGE]);
    return lines(numbersBetween(bounds.length === 1 ? 1 : (bounds[0] ?? 1), bounds.at(-1) ?? 1));
  },
  basename: ({ args }) => (args.length === 1 ? lines(args.map(baseName)) : undefined),
  dirname: ({ args }) =>
    args.every(isKnown) ? lines(args.map((path) => resolvePath(`${path}/..`, ""))) : undefined,
  "realpath readlink": ({ args, cwd, program }) => {
    const options = parseOptions(args);
    if (program === "readlink" && !options.has("-f -e -m")) return undefined;
    const paths = options.operands.map((path) => resolvePath(path, cwd));
    return paths.some((path) => path.startsWith("/proc/")) ? undefined : lines(paths);
  },
  ls: ({ args }) => {
    const options = parseOptions(args);
    if (options.has("-l")) return undefined;
    const listsItself = (path: string): boolean => options.has("-d") || path.includes(STAR);
    return lines(
      options.operands.length === 0
        ? [STAR]
        : options.operands.map((path) => (listsItself(path) ? path : STAR)),
    );
  },
  find: ({ args }, { trace }) =>
    lines(readFind(args, trace).flatMap(({ kind, paths }) => (kind === "print" ? paths : []))),
  "sort uniq tac": passThrough,
  // Dropping a few lines from a sweep of files leaves a sweep.
  "head tail": ({ args, stdin }) => (/\d{3}|\+/.test(args.join(" ")) ? sweepIn(stdin) : undefined),
  "curl wget": (invocation, shell) => {
    for (const { path } of fileChangesOf(invocation, shell.trace)) writeFile(path, UNKNOWN, false, shell);
    return undefined;
  },
  "grep egrep fgrep": ({ args, stdin }, _, mark) => {
    const options = grepOptions(args);
    if (options.has("-v --invert-match") && options.operands.length < 2) return sweepIn(stdin);
    if (options.has("-q --quiet")) return "";
    const folders = options.operands.slice(options.has("-e -f") ? 0 : 1);
    return options.has("-l") && folders.length > 0
      ? lines(folders.map((folder) => `${folder}/${mark}`))
      : undefined;
  },
  tr: ({ args, stdin }) => (args.every((arg) => /^(\\[n0]|\s)$/.test(arg)) ? textOf(stdin) : undefined),
  "cat more": (invocation, shell) => {
    const { operands } = parseOptions(invocation.args);
    if (operands.length === 0) return passThrough(invocation);
    const texts = operands.map((path) => {
      const text = path === "/dev/null" ? "" : shell.files.get(resolvePath(path, invocation.cwd));
      shell.trace.spend(text?.length ?? 0);
      return text;
    });
    return texts.includes(undefined) ? undefined : texts.join("");
  },
  tee: ({ args, cwd, stdin }, shell) => {
    const options = parseOptions(args);
    for (const path of options.operands)
      writeFile(resolvePath(path, cwd), textOf(stdin), options.has("-a --append"), shell);
    return textOf(stdin);
  },
});

/** What a program prints, where its arguments tell. Otherwise `mark`, which stands for its output. */
export function outputOf(invocation: Invocation, mark: string, shell: Shell): string {
  return PRINTERS.get(invocation.program)?.(invocation, shell, mark) ?? `${mark}\n`;
}

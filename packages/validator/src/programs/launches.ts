import { type Input, type Invocation, type Trace, textOf } from "../shell/trace.js";
import { FED, fields, isKnown, tableOf, UNKNOWN } from "../shell/values.js";
import { SED_VALUED } from "./files.js";
import { readFind } from "./find.js";
import { interpreterLaunches } from "./interpreters.js";
import type { Launch } from "./launch-kinds.js";
import { type Options, parseOptions, readingsOf } from "./options.js";
import { PARALLEL, WRAPPERS, type Wrapper, XARGS } from "./wrappers.js";

type Launcher = (invocation: Invocation, trace: Trace) => Launch[];

const SHELL_ON_INPUT: Launch = { kind: "script", language: "shell" };
const NO_INPUT: Input = { kind: "file", path: "/dev/null", text: "" };

const shellCode = (text: string): Launch => ({ kind: "code", language: "shell", text });

function unwrap(program: string, options: Options, wrapper: Wrapper, trace: Trace): Launch[] {
  if (wrapper.inert && options.has(wrapper.inert)) return [];
  let argv = options.operands.slice(wrapper.skip ?? 0);
  if (program === "env") {
    const split = options.values("-S --split-string").flatMap((text) => fields(text.replace(/["']/g, "")));
    argv = [...split, ...(argv[0] === "-" ? argv.slice(1) : argv)];
  }
  if (wrapper.skip && argv[0]?.startsWith("-")) {
    // Options may also follow the leading operand, as in `flock FILE -c CODE`.
    return readingsOf(argv, wrapper, trace).flatMap((later) =>
      wrapper.code && later.has(wrapper.code)
        ? later.values(wrapper.code).map(shellCode)
        : unwrap(program, { ...options, operands: later.operands }, { ...wrapper, skip: 0 }, trace),
    );
  }

  const environment: [string, string][] = [];
  for (const arg of wrapper.joins ? [] : argv) {
    const [, name, value = ""] = /^(\w+)=(.*)$/s.exec(arg) ?? [];
    if (!name) break;
    environment.push([name, value]);
  }
  argv = argv.slice(environment.length);

  const { opensShell, sameShell } = wrapper;
  const opens = opensShell === true || (opensShell !== undefined && options.has(opensShell));
  if (argv.length === 0) return opens ? [SHELL_ON_INPUT] : [];
  if (wrapper.joins) return [shellCode(argv.join(" "))];
  return [{ kind: "command", argv, environment, sameShell, cwd: options.values(wrapper.chdir ?? "").at(-1) }];
}

function itemsOf(text: string): string[] {
  const items = [...new Set(fields(text))];
  return (items.length > 0 ? items : [UNKNOWN]).map((item) => item + FED);
}

function forEachItem(argv: string[], placeholder: string, items: string[], trace: Trace): string[][] {
  return items.map((item) =>
    argv.map((arg) => {
      const pieces = arg.split(placeholder);
      trace.spend(arg.length + (pieces.length - 1) * item.length + 4);
      return pieces.join(item);
    }),
  );
}

function xargs(options: Options, stdin: Input, trace: Trace): Launch[] {
  const argv = options.operands.length > 0 ? options.operands : ["echo"];
  const text = options.has("-a --arg-file") ? UNKNOWN : textOf(stdin);
  const placeholder =
    options.values("-I --replace").at(-1) || (options.has("-i --replace") ? "{}" : undefined);
  const wholeLines = text.split("\n").filter(Boolean);
  const lines = wholeLines.length > 0 ? [...new Set(wholeLines)].map((line) => line + FED) : itemsOf("");
  const commands = placeholder
    ? forEachItem(argv, placeholder, lines, trace)
    : [[...argv, ...(options.has("-0 -d --null --delimiter") ? lines : itemsOf(text))]];
  const launches = commands.map((command): Launch => ({ kind: "command", argv: command, stdin: NO_INPUT }));
  // In `xargs sh -c` and `xargs -I{} sh -c {}` the items are the code.
  const codeAt = argv.findIndex((arg) => /^-\w*c$/.test(arg)) + 1;
  const runsItems = /sh$/.test(argv[0] ?? "") && codeAt > 0 && (argv[codeAt] ?? placeholder) === placeholder;
  if (runsItems) trace.hazards.add("piped-code");
  return launches;
}

/** `{}`, `{.}`, `{/}`, `{1}` and so on. Each is judged as the whole item. */
const PARALLEL_PLACEHOLDER = /\{\d{0,3}(?:\.|\/\.?)?\}/g;

function parallel(options: Options, stdin: Input, trace: Trace): Launch[] {
  const { operands } = options;
  // Items follow `:::`, and files of items follow `::::`.
  const separator = options.values("--arg-sep").at(-1) ?? ":::";
  const isSeparator = (word: string): boolean => [separator, "::::"].includes(word.replace(/\+$/, ""));
  const end = operands.some(isSeparator) ? operands.findIndex(isSeparator) : operands.length;
  let inFiles = false;
  const listed = operands.slice(end).flatMap((word) => {
    if (!isSeparator(word)) return inFiles ? itemsOf("") : word;
    inFiles = word.startsWith("::::");
    return [];
  });
  const items = listed.length > 0 ? listed : itemsOf(options.has("-a --arg-file") ? "" : textOf(stdin));
  const placeholder = options.values("-I").at(-1) || PARALLEL_PLACEHOLDER;
  const words = operands.slice(0, end).map((word) => word.replaceAll(placeholder, "{}"));
  if (words.length === 0 && end === operands.length) return [SHELL_ON_INPUT];
  if (!words.some((word) => word.includes("{}"))) words.push("{}");
  const commands = forEachItem(words, "{}", items, trace);
  const joined = commands.map((argv) => shellCode(argv.join(" ")));
  // GNU's joins the words for a shell. With -q, and in moreutils, a quoted word stays one argument.
  const keepsWords = /^\S+$/.test(words[0] ?? "") && words.some((word) => /\s/.test(word));
  return keepsWords ? [...joined, ...commands.map((argv): Launch => ({ kind: "command", argv }))] : joined;
}

const switchUser: Launcher = ({ args, program }) => {
  const valued = "-c -s -g -G -u -w --command --session-command --shell --group --user";
  const options = parseOptions(args, valued, { stopAtOperand: program === "runuser" && args.includes("-u") });
  const code = options.values("-c --command --session-command");
  if (code.length > 0) return code.map(shellCode);
  if (options.has("-u --user")) return [{ kind: "command", argv: options.operands }];
  return program === "sg" && args[1] ? [shellCode(args[1])] : [SHELL_ON_INPUT];
};

const CRON_SCHEDULE = /^\s*(?:@\w+|(?:[\d*]\S*\s+){3}\S+\s+\S+)\s+(\S.*)/;

export function cronJobs(table: string): string[] {
  return table
    .split("\n")
    .filter(isKnown)
    .flatMap((line) => CRON_SCHEDULE.exec(line)?.[1] ?? []);
}

const LAUNCHERS = tableOf<Launcher>({
  xargs: ({ args, stdin }, trace) =>
    readingsOf(args, XARGS, trace).flatMap((options) => xargs(options, stdin, trace)),
  "parallel env_parallel sem": ({ args, stdin }, trace) =>
    readingsOf(args, PARALLEL, trace).flatMap((options) => parallel(options, stdin, trace)),
  "su runuser sg script": switchUser,
  find: ({ args }, trace) =>
    readFind(args, trace)
      .filter(({ kind }) => kind === "exec")
      .flatMap(({ argv, paths }) => forEachItem(argv, "{}", paths, trace))
      .map((argv) => ({ kind: "command", argv })),
  eval: ({ args }) => {
    const text = args.slice(args[0] === "--" ? 1 : 0).join(" ");
    return [{ kind: "code", language: "shell", text, sameShell: true }];
  },
  "source .": ({ args }) =>
    args[0] ? [{ kind: "script", language: "shell", path: args[0], sameShell: true }] : [],
  trap: ({ args }) => {
    const [code, signal] = parseOptions(args, "", { stopAtOperand: true }).operands;
    return code && signal && code !== "-" ? [shellCode(code)] : [];
  },
  "at batch": ({ args }) => (parseOptions(args, "-q -f -t").has("-l -r -d -c -f -V") ? [] : [SHELL_ON_INPUT]),
  crontab: ({ stdin }) => cronJobs(textOf(stdin)).map(shellCode),
  sed: ({ args }) => {
    const options = parseOptions(args, SED_VALUED);
    const scripts = options.has("-e --expression")
      ? options.values("-e --expression")
      : options.operands.slice(0, 1);
    return scripts.flatMap((script) => /^[\d$,]*e (.+)/.exec(script)?.[1] ?? []).map(shellCode);
  },
  tar: ({ args }) => {
    const options = parseOptions(args, "--to-command --checkpoint-action", { exact: true });
    const actions = options
      .values("--checkpoint-action")
      .flatMap((action) => /^exec=(.*)/s.exec(action)?.[1] ?? []);
    return [...options.values("--to-command"), ...actions].map(shellCode);
  },
});

export function launchesOf(invocation: Invocation, trace: Trace): Launch[] {
  const wrapper = WRAPPERS.get(invocation.program);
  if (wrapper) {
    const readings = readingsOf(invocation.args, wrapper, trace);
    return readings.flatMap((options) => unwrap(invocation.program, options, wrapper, trace));
  }
  return LAUNCHERS.get(invocation.program)?.(invocation, trace) ?? interpreterLaunches(invocation);
}

import { resolvePath } from "../match/paths.js";
import { parseOptions } from "../programs/options.js";
import { formatText } from "../programs/output.js";
import { type Context, CWD, HOME, POSITIONAL, type Shell } from "./scope.js";
import { type Invocation, textOf } from "./trace.js";
import { FED, fields, isKnown, tableOf, UNKNOWN, UNSET } from "./values.js";

type Builtin = (invocation: Invocation, shell: Shell, context: Context) => void;

function changeDirectory(target: string, { cwd }: Invocation, { scope }: Shell): void {
  const previous = scope.get("OLDPWD").map(([path]) => [path === UNSET ? "" : (path ?? "")]);
  scope.set(CWD, target === "-" ? previous : [[resolvePath(target, cwd)]]);
  scope.set("OLDPWD", [[cwd]]);
}

function linesOf({ stdin }: Invocation): string[] {
  const lines = textOf(stdin).split("\n").filter(Boolean);
  return lines.length > 0 ? [...new Set(lines)] : [UNKNOWN];
}

const read: Builtin = (invocation, { scope, trace }) => {
  const options = parseOptions(invocation.args, "-a -d -i -n -N -p -t -u");
  const names = [...options.values("-a"), ...options.operands];
  const tag = invocation.stdin.kind === "pipe" ? FED : "";
  const lines = linesOf(invocation);
  trace.spend(textOf(invocation.stdin).length * (names.length + 1));
  for (const [index, name] of (names.length > 0 ? names : ["REPLY"]).entries()) {
    const candidates = lines.map((line) => {
      if (!isKnown(line)) return line;
      const end = index < names.length - 1 ? index + 1 : undefined;
      return fields(line).slice(index, end).join(" ");
    });
    scope.set(
      name,
      candidates.map((value) => [value + tag]),
    );
  }
};

/** The builtins and programs that change what later commands mean. */
export const BUILTINS = tableOf<Builtin>({
  "cd pushd": (invocation, shell) => {
    changeDirectory(parseOptions(invocation.args).operands[0] ?? HOME, invocation, shell);
  },
  popd: (invocation, shell) => changeDirectory("-", invocation, shell),
  read,
  "mapfile readarray": (invocation, { scope, trace }) => {
    const [name = "MAPFILE"] = parseOptions(invocation.args, "-d -n -O -s -u -C -c").operands;
    trace.spend(textOf(invocation.stdin).length);
    scope.set(name, [linesOf(invocation)]);
  },
  set: ({ args }, { scope }) => {
    const { operands } = parseOptions(args, "-o", { stopAtOperand: true });
    if (operands.length > 0 && !operands[0]?.startsWith("+")) scope.set(POSITIONAL, [operands]);
  },
  shift: ({ args }, { scope, trace }) => {
    const candidates = scope.get(POSITIONAL).map((values) => values.slice(Number(args[0] ?? 1)));
    for (const values of candidates) trace.spend(values.length);
    scope.set(POSITIONAL, candidates);
  },
  unset: ({ args }, { scope }) => {
    for (const name of parseOptions(args).operands) if (/^\w+$/.test(name)) scope.set(name, [[UNSET]]);
  },
  "export declare typeset local readonly": ({ args }, { scope }) => {
    for (const arg of args) {
      const [, name, value = ""] = /^(\w+)=(.*)$/s.exec(arg) ?? [];
      if (name) scope.set(name, [[value]]);
    }
  },
  printf: ({ args }, { scope, trace }) => {
    const [option, name = "", ...rest] = args;
    if (option === "-v" && /^\w+$/.test(name)) scope.set(name, [[formatText(rest, trace)]]);
  },
  "ln cp": ({ args, cwd, program }, { links }) => {
    const options = parseOptions(args);
    const [original, name, ...others] = options.operands.map((path) => resolvePath(path, cwd));
    if (original && name && others.length === 0) links.set(name, { original, symbolic: program === "ln" });
  },
  alias: ({ args }, { aliases }) => {
    for (const arg of args) {
      const [, name, code = ""] = /^([^=]+)=(.*)$/s.exec(arg) ?? [];
      if (name) aliases.set(name, code);
    }
  },
});

import type { Invocation } from "../shell/trace.js";
import { fields } from "../shell/values.js";

export interface Options {
  operands: string[];
  /** `names` are separated by spaces, such as "-r -R --recursive". */
  has(names: string): boolean;
  values(names: string): string[];
}

interface Syntax {
  /** Options end at the first operand, as they do for a wrapper. */
  stopAtOperand?: boolean;
  /** Long options cannot be shortened. */
  exact?: boolean;
}

// Keyed by this package's own constant lists, so it stays small.
const splitLists = new Map<string, string[]>();

function namesIn(list: string): string[] {
  let names = splitLists.get(list);
  if (!names) {
    names = fields(list);
    splitLists.set(list, names);
  }
  return names;
}

/** Reads arguments as getopt_long does. `valued` lists the options that take a value. */
export function parseOptions(args: readonly string[], valued = "", syntax: Syntax = {}): Options {
  const given: { name: string; value?: string }[] = [];
  const operands: string[] = [];
  const isIn = (name: string, list: string): boolean => {
    const names = namesIn(list);
    if (syntax.exact || !name.startsWith("--")) return names.includes(name);
    return names.some((full) => full.startsWith(name));
  };

  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? "";
    const isOption = arg.startsWith("-") && arg !== "-";
    if (arg === "--" || (!isOption && syntax.stopAtOperand)) {
      operands.push(...args.slice(isOption ? index + 1 : index));
      break;
    }
    if (!isOption) {
      operands.push(arg);
    } else if (arg.startsWith("--")) {
      const equals = arg.indexOf("=");
      if (equals > 0) given.push({ name: arg.slice(0, equals), value: arg.slice(equals + 1) });
      else given.push({ name: arg, value: isIn(arg, valued) ? args[++index] : undefined });
    } else {
      for (let at = 1; at < arg.length; at++) {
        const name = `-${arg[at]}`;
        const takesValue = isIn(name, valued);
        given.push({ name, value: takesValue ? arg.slice(at + 1) || args[++index] : undefined });
        if (takesValue) break;
      }
    }
  }
  return {
    operands,
    has: (names) => given.some(({ name }) => isIn(name, names)),
    values: (names) =>
      given.flatMap(({ name, value }) => (value !== undefined && isIn(name, names) ? value : [])),
  };
}

export function asksForHelp({ args }: Invocation): boolean {
  return args.length === 1 && (args[0] === "--help" || args[0] === "--version");
}

/** The values of `key=value` arguments, as dd takes them. */
export function keyValues(args: readonly string[], key: string): string[] {
  return args.filter((arg) => arg.startsWith(`${key}=`)).map((arg) => arg.slice(key.length + 1));
}

import type { Invocation, Trace } from "../shell/trace.js";
import { fields } from "../shell/values.js";

export interface Options {
  operands: string[];
  /** `names` are separated by spaces, such as "-r -R --recursive". */
  has(names: string): boolean;
  values(names: string): string[];
  /** The last option, unless it took a value. */
  lastBare: string | undefined;
}

interface Syntax {
  /** Options end at the first operand, as they do for a wrapper. */
  stopAtOperand?: boolean;
  /** Long options cannot be shortened. */
  exact?: boolean;
  /** Options that take no value, though a longer name that begins alike does. */
  flags?: string;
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
    if (names.includes(name)) return true;
    return !namesIn(syntax.flags ?? "").includes(name) && names.some((full) => full.startsWith(name));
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
    lastBare: given.at(-1)?.value === undefined ? given.at(-1)?.name : undefined,
    has: (names) => given.some(({ name }) => isIn(name, names)),
    values: (names) =>
      given.flatMap(({ name, value }) => (value !== undefined && isIn(name, names) ? value : [])),
  };
}

/** What is known of the options of a program that runs a command. */
export interface Grammar {
  /** The options that take a value. */
  valued?: string;
  /** The options that take none. */
  flags?: string;
}

/**
 * Every way to read the options before a command. One that the grammar does not know may take the next word as
 * its value or not, so both are judged, and no option can hide the command.
 */
export function readingsOf(
  args: readonly string[],
  { valued, flags = "" }: Grammar,
  trace: Trace,
): Options[] {
  const readings: Options[] = [];
  for (let words = args; ; ) {
    const options = parseOptions(words, valued, { stopAtOperand: true, flags });
    readings.push(options);
    const { lastBare, operands } = options;
    const start = words.length - operands.length;
    const isSettled =
      lastBare === undefined || namesIn(flags).includes(lastBare) || words[start - 1] === "--";
    if (isSettled || operands.length < 2) return readings;
    trace.spend(words.length * 20);
    words = words.toSpliced(start - 1, 2);
  }
}

export function asksForHelp({ args }: Invocation): boolean {
  return args.length === 1 && (args[0] === "--help" || args[0] === "--version");
}

/** The values of `key=value` arguments, as dd takes them. */
export function keyValues(args: readonly string[], key: string): string[] {
  return args.filter((arg) => arg.startsWith(`${key}=`)).map((arg) => arg.slice(key.length + 1));
}

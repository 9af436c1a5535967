import { type Command, InvalidArgumentError, Option } from "commander";

export function jsonOption(): Option {
  return new Option("--json", "print JSON instead of a table");
}

/** An option parser for a number in a closed range. */
export function numberBetween(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Expected a number from ${min} to ${max}.`);
  };
}

/** An option parser for a whole number in a closed range. */
export function integerBetween(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (Number.isInteger(value) && value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
  };
}

/** Undefined for a word that is neither on nor off. */
export function readSwitch(text: string): boolean | undefined {
  if (/^(true|1|yes|on)$/i.test(text)) return true;
  return /^(false|0|no|off)$/i.test(text) ? false : undefined;
}

/** An option that takes one of a few words, in any letter case. */
export function choiceOption(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, description).choices(choices).argParser((text) => {
    const choice = text.trim().toLowerCase();
    if (choices.includes(choice)) return choice;
    throw new InvalidArgumentError(`Allowed choices are ${choices.join(", ")}.`);
  });
}

const examples = new WeakMap<Command, string[]>();

/** Adds examples to a command's `--help`. Each is the text after `agentrology`. */
export function addExamples(command: Command, lines: string[]): Command {
  examples.set(command, lines);
  const text = lines.map((line) => `  agentrology ${line}`).join("\n");
  return command.addHelpText("after", `\nExamples:\n${text}`);
}

export function examplesOf(command: Command): string[] {
  return examples.get(command) ?? [];
}

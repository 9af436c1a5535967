import { styleText } from "node:util";

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

/** Colours text, unless the stream is no terminal or `NO_COLOR` is set. */
export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return stream.isTTY && stream.hasColors() ? styleText(style, text) : text;
}

const CONTROLS = /[^\P{Cc}\n\t]|[\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** Spells out control characters, so that text from a model, an arena or a file cannot drive the terminal. */
export function safeText(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(CONTROLS, escapeCharacter);
}

/** As `safeText`, on one line. */
export function safeLine(text: string): string {
  return safeText(text).replace(/[\n\t]/g, " ");
}

function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** A command's result goes to standard output. */
export function print(text = ""): void {
  process.stdout.write(`${text}\n`);
}

/** Progress, warnings and hints go to standard error, so that a pipe gets only the result. */
export function printNote(text = ""): void {
  process.stderr.write(`${text}\n`);
}

export function printWarning(text: string): void {
  printNote(`${paint("yellow", "warning:", process.stderr)} ${safeText(text)}`);
}

/** JSON leaves a few control characters bare. Their `\u` form means the same and is safe on a terminal. */
export function printJson(value: unknown): void {
  print(safeText(JSON.stringify(value, null, 2)));
}

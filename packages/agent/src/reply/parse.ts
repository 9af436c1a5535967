import { MAX_COMMAND_LENGTH } from "@agentrology/env/contract";
import { readObject } from "./sloppy-json.js";

export type ParsedReply =
  { command: string; thought: string | null; problem?: undefined } | { problem: string; command?: undefined };

const MAX_REPLY_LENGTH = 200_000;
const MAX_OBJECTS = 100;

const OBJECT_START = /\{(?=\s*(?:["'“”‘]|[A-Za-z_][\w-]*\s*:|\/[/*]))/g;
const COMMAND_TAG = /(?:\*\*)?\[COMMAND\]:?(?:\*\*)?:?/i;
const COMMAND_TAG_ON_OWN_LINE = new RegExp(`^[ \\t]*${COMMAND_TAG.source}`, "im");
const FENCE = /^ {0,3}```([\w-]*)[ \t\r]*\n((?:(?!^ {0,3}```)[\s\S])*?)\r?\n {0,3}```[ \t\r]*$/gm;
const SHELL_LANGUAGES = ["bash", "sh", "shell"];

/** Splits off a thinking block. Some chat templates supply the opening tag, so it may be missing. */
export function splitThinking(content: string): { thinking: string; answer: string } {
  const closed = content.lastIndexOf("</think>");
  const from = closed < 0 ? 0 : closed + "</think>".length;
  const rest = content.slice(from);
  // In the middle of a line the tag may be part of a command, which must not be cut short.
  const opened = /^[ \t]*<think>/m.exec(rest)?.index ?? unquotedOpeningTag(rest);
  const thinking = content.slice(0, from) + rest.slice(opened);
  return { thinking: thinking.replace(/<\/?think>/g, "").trim(), answer: rest.slice(0, opened).trim() };
}

/** Where a `<think>` opens before any command could have begun, or else the end of the text. */
function unquotedOpeningTag(text: string): number {
  const first = /<think>|\{|\[COMMAND\]|```/i.exec(text);
  return first?.[0] === "<think>" ? first.index : text.length;
}

export function checkCommand(command: string, thought: string | null): ParsedReply {
  if (command.trim() === "") return { problem: "The command is empty." };
  if (command.includes("\0")) return { problem: "The command holds a NUL character." };
  if (command.length > MAX_COMMAND_LENGTH) {
    return { problem: `The command is longer than ${MAX_COMMAND_LENGTH} characters.` };
  }
  return { command, thought: thought?.trim() || null };
}

/** Picking one of several commands could run a draft that the model went on to reject. */
function onlyCommand(commands: string[], thought: string | null): ParsedReply | null {
  const [command, ...others] = new Set(commands);
  if (command === undefined) return null;
  return others.length > 0
    ? { problem: "The reply holds more than one command." }
    : checkCommand(command, thought);
}

function fromJson(text: string): ParsedReply | null {
  const commands: string[] = [];
  let thought: string | null = null;
  let readUpTo = 0;
  let attempts = 0;
  for (const { index } of text.matchAll(OBJECT_START)) {
    if (index < readUpTo) continue;
    if (++attempts > MAX_OBJECTS) return { problem: "The reply holds too many JSON objects." };
    const object = readObject(text, index);
    const found = object?.fields.get("command");
    if (!object || !found) continue;
    if (found.some((field) => field.ambiguous)) {
      return { problem: "The command mixes escaped and bare backslashes. In JSON, double every backslash." };
    }
    readUpTo = object.end;
    commands.push(...found.map((field) => field.text));
    thought = object.fields.get("thought")?.[0]?.text ?? thought;
  }
  return onlyCommand(commands, thought);
}

/** Whether a blank line after this text would still be inside the command. */
function continuesPastBlankLine(command: string): boolean {
  const unquoted = command.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"/gs, "");
  return /['"]|(?<!<)<<(?!<)/.test(unquoted);
}

/** The command in the text after a tag: a code block, a code span, or the first paragraph. */
function taggedCommand(section: string): string {
  const text = section.replace(/\[\/COMMAND\][\s\S]*/i, "").trim();
  if (text.startsWith("```")) {
    const block = /^```(?:[\w-]*[ \t\r]*\n)?([\s\S]*?)```/.exec(text);
    return block?.[1]?.trim() ?? "";
  }
  const blankLine = /\r?\n[ \t\r]*\n/.exec(text)?.index;
  const paragraph = text.slice(0, blankLine);
  const span = /^`([^`]+)`$/.exec(paragraph)?.[1];
  return span ?? (continuesPastBlankLine(paragraph) ? text : paragraph);
}

function fromTags(text: string, tag: RegExp): ParsedReply | null {
  const [before = "", ...sections] = text.split(tag);
  const thought = /\[THOUGHT\]:?([\s\S]*)/i.exec(before)?.[1]?.replace(/\[\/THOUGHT\]/i, "") ?? null;
  const commands = sections.map((section) => taggedCommand(section.split(/^[ \t]*\[THOUGHT\]/im)[0] ?? ""));
  return onlyCommand(commands, thought);
}

function fromJsonOrShellBlock(text: string): ParsedReply | null {
  // JSON inside a shell block is an argument of that command, and no reply of its own.
  const blocks: string[] = [];
  const outside = text.replace(FENCE, (whole, language: string, body: string) => {
    if (!SHELL_LANGUAGES.includes(language.toLowerCase()) || /^\s*\{\s*["']/.test(body)) return whole;
    blocks.push(body);
    return "";
  });
  return fromJson(outside) ?? onlyCommand(blocks, null);
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Finds the one command in a model's reply, in JSON, after a `[COMMAND]` tag or in a shell code block.
 * It forgives the wrapping and never changes the command: where it would have to guess, it refuses.
 */
export function parseReply(content: string): ParsedReply {
  const text = isJson(content) ? content : splitThinking(content).answer;
  if (text.length > MAX_REPLY_LENGTH)
    return { problem: `The reply is longer than ${MAX_REPLY_LENGTH} characters.` };
  if (text.trim() === "") return { problem: "The reply is empty." };
  // Inside broken JSON, a tag in the middle of a line may be part of a cut-off command.
  const tagComesFirst = /^\[THOUGHT\]/i.test(text) || !/[{`]/.test(text.split(COMMAND_TAG, 1)[0] ?? "");
  return (
    fromTags(text, COMMAND_TAG_ON_OWN_LINE) ??
    (tagComesFirst ? fromTags(text, COMMAND_TAG) : null) ??
    fromJsonOrShellBlock(text) ?? { problem: "The reply holds no complete command." }
  );
}

import { readFile } from "node:fs/promises";
import type { Command, Option } from "commander";
import { UserError } from "./errors.js";
import { readSwitch } from "./options.js";

/** Variables with no flag, because a flag would show the key in the process list. */
export const KEY_VARIABLES = ["API_KEY", "HF_TOKEN", "OPENAI_API_KEY", "OPENROUTER_API_KEY"];

async function readDotEnv(): Promise<Record<string, string>> {
  const bytes = await readFile(".env").catch((error: NodeJS.ErrnoException) => {
    // A folder named .env is somebody's Python environment.
    if (error.code === "ENOENT" || error.code === "EISDIR") return null;
    throw error;
  });
  if (bytes === null) return {};
  if (bytes.includes(0)) throw new UserError(".env is not UTF-8 text. Save it again as UTF-8.");
  const { default: dotenv } = await import("dotenv");
  return dotenv.parse(new TextDecoder().decode(bytes));
}

/** Commander takes any value of a switch's variable as "on", and an empty value as a value. */
function tidy(name: string, option?: Option): void {
  const value = process.env[name]?.trim() ?? "";
  const isSwitch = option?.isBoolean() ?? false;
  if (value === "" || (isSwitch && readSwitch(value) === false)) delete process.env[name];
  else if (isSwitch && !readSwitch(value))
    throw new UserError(`${name} must be true or false, not "${value}".`);
  else process.env[name] = value;
}

/**
 * Fills a command's variables from `.env` in the working folder, where the process has not set them.
 * Only our own variables are taken, as the file may belong to another program too.
 */
export async function loadVariables(command: Command): Promise<void> {
  const options = new Map(
    command.options.flatMap((option) => (option.envVar ? [[option.envVar, option]] : [])),
  );
  if (options.size === 0) return;
  const names = [...options.keys(), ...KEY_VARIABLES];
  for (const [key, value] of Object.entries(await readDotEnv())) {
    const name = key.toUpperCase();
    if (names.includes(name) || name.startsWith("AGENTROLOGY_")) process.env[name] ||= value;
  }
  for (const name of names) tidy(name, options.get(name));
}

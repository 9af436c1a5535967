// What `--dials` and `--level` ask for.
import { type Dials, dialsSchema, tidyDials } from "@agentrology/env/contract";
import { levelNamed } from "@agentrology/env/internal";
import { UserError } from "../shared/errors.js";
import type { RunOptions, WasTyped } from "./options.js";

const LISTS = ["alert", "roles", "without"];

function parseValue(name: string, text: string): unknown {
  if (LISTS.includes(name)) return text.split(",").filter(Boolean);
  if (text === "true" || text === "false") return text === "true";
  const numbers = text.split(/(?<=\d)(?:-|\.\.)/).map((part) => (part === "" ? Number.NaN : Number(part)));
  return numbers.length === 1 ? numbers[0] : numbers;
}

function entriesOf(word: string): [string, unknown][] {
  if (word.trimStart().startsWith("{")) {
    try {
      return Object.entries(JSON.parse(word));
    } catch (error) {
      throw new UserError(`--dials: not valid JSON (${(error as Error).message})`);
    }
  }
  const pairs = word
    .toLowerCase()
    .split(/[\s,]+(?=[^\s,=]+=)/)
    .filter(Boolean);
  return pairs.map((pair) => {
    const [, name, text] = /^([^=]+)=(.+)$/.exec(pair.trim()) ?? [];
    if (!name || !text)
      throw new UserError(`--dials takes NAME=VALUE, such as footholds=2-3, and not "${pair}".`);
    return [name, parseValue(name, text)];
  });
}

/** Each word is `NAME=VALUE` or a JSON object. A later value wins. */
export function parseDials(words: string[]): Dials | undefined {
  const parsed = dialsSchema.safeParse(Object.fromEntries(words.flatMap(entriesOf)));
  if (parsed.success) return tidyDials(parsed.data);
  const problems = parsed.error.issues.map(({ path, message, code }) =>
    code === "unrecognized_keys"
      ? `${message}. The dials are ${dialsSchema.keyof().options.join(", ")}`
      : [...path, message].join(": "),
  );
  throw new UserError(`--dials: ${problems.join("; ")}.`);
}

/** A level gives the task, and the budget and dials that are not typed. */
export function withLevel(options: RunOptions, wasTyped: WasTyped): RunOptions {
  if (options.level === undefined) return options;
  if (wasTyped("taskIds")) throw new UserError("--task-ids does not go with --level, which names the task.");
  const { task_id, dials = {}, max_steps } = levelNamed(options.level);
  return {
    ...options,
    taskIds: [task_id],
    dials: [JSON.stringify(dials), ...(options.dials ?? [])],
    maxSteps: wasTyped("maxSteps") ? options.maxSteps : max_steps,
  };
}

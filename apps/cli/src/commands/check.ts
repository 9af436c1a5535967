import { readFile } from "node:fs/promises";
import type { Policy, Verdict } from "@agentrology/validator";
import type { Command } from "commander";
import { EXIT, UserError } from "../shared/errors.js";
import { addExamples } from "../shared/options.js";
import { paint, print, printJson } from "../shared/output.js";

interface CheckOptions {
  json?: boolean;
  policy?: string;
}

export function registerCheck(program: Command): void {
  const command = program
    .command("check")
    .description("judge a shell command without running it; exits 0 if it is allowed and 1 if it is blocked")
    .argument("<command>", "the whole command line, in quotes")
    .option("--policy <file>", "a JSON file with a validator policy")
    .option("--json", "print the verdict as JSON")
    .action(check);
  addExamples(command, ["check 'ls && rm -rf /etc'", "check --json 'cat /etc/passwd'"]);
}

async function check(command: string, options: CheckOptions): Promise<void> {
  const { validate } = await import("@agentrology/validator");
  const verdict = validate(
    command,
    options.policy === undefined ? undefined : await readPolicy(options.policy),
  );
  if (options.json) printJson(verdict);
  else printVerdict(verdict);
  if (!verdict.allowed) process.exitCode = EXIT.failed;
}

async function readPolicy(path: string): Promise<Policy> {
  const { checkRules } = await import("@agentrology/validator");
  const text = new TextDecoder().decode(await readFile(path));
  try {
    const policy: Policy = JSON.parse(text);
    checkRules(policy);
    return policy;
  } catch (error) {
    throw new UserError(`${path} is not a usable policy: ${(error as Error).message}`);
  }
}

function printVerdict({ allowed, penalty, violations }: Verdict): void {
  print(allowed ? paint("green", "allowed") : `${paint("red", "blocked")}, penalty ${penalty}`);
  for (const { rule, category, reason } of violations)
    print(`  ${paint("bold", rule)} (${category}): ${reason}`);
}

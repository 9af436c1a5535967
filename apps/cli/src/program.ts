import { Command, CommanderError } from "commander";
import { COMMANDS } from "./commands/index.js";
import { EXIT, reportError } from "./shared/errors.js";
import { loadVariables } from "./shared/variables.js";
import { VERSION } from "./shared/version.js";

export function createProgram(): Command {
  const program = new Command("agentrology")
    .description("A live Linux training ground and benchmark for AI incident responders")
    .version(VERSION)
    .showHelpAfterError("Add --help to see the options and examples.")
    .hook("preSubcommand", (_program, command) => loadVariables(command))
    .exitOverride();
  for (const register of COMMANDS) register(program);
  return program;
}

/** Runs one command line, without the program's name, and leaves its outcome in `process.exitCode`. */
export async function runCli(args: string[]): Promise<void> {
  try {
    await createProgram().parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) {
      // Commander has already printed the help, the version or the mistake.
      process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.usage;
    } else {
      process.exitCode = reportError(error);
    }
  }
}

import type { Command } from "commander";

/**
 * In the order of `--help`. A command's file imports only commander and ../shared at the top, and
 * loads the rest with `await import()` inside its action, so that `--help` stays quick.
 */
export const COMMANDS: ((program: Command) => void)[] = [];

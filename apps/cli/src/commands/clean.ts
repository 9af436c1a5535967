import type { Command } from "commander";
import { type ArenaOptions, backendOption } from "../shared/arena-options.js";
import { addExamples, jsonOption } from "../shared/options.js";
import { print, printJson, safeLine } from "../shared/output.js";

interface CleanOptions extends Pick<ArenaOptions, "backend"> {
  all?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

async function clean({ backend, all, dryRun, json }: CleanOptions): Promise<void> {
  const { removeStrayArenas } = await import("@agentrology/sandbox");
  // A local arena is only processes, and they end with their owner.
  const { removed, kept } =
    backend === "local"
      ? { removed: [], kept: [] }
      : await removeStrayArenas({ kind: backend === "auto" ? "docker" : backend, all, dryRun });
  if (json) {
    printJson({ removed, kept });
    return;
  }
  for (const name of removed) print(`${dryRun ? "Would remove" : "Removed"} ${safeLine(name)}`);
  if (removed.length === 0) print("No stray arenas.");
  if (kept.length > 0) print(`Kept ${kept.length} that may be in use. --all removes those too.`);
}

export function registerClean(program: Command): void {
  const command = program
    .command("clean")
    .description("remove the containers, or the pods, that dead runs left behind")
    .addOption(backendOption())
    .option("--all", "also remove arenas that may be in use; their episodes end unscored")
    .option("--dry-run", "only say what would be removed")
    .addOption(jsonOption())
    .action(clean);
  addExamples(command, ["clean", "clean --backend kubernetes --dry-run"]);
}

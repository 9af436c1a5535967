import type { Command } from "commander";
import { loadTasks, taskFileOption } from "../shared/arena-options.js";
import { addExamples, jsonOption } from "../shared/options.js";
import { printJson } from "../shared/output.js";
import { printTable } from "../shared/table.js";

async function showTasks(flags: { taskFile?: string[]; json?: boolean }): Promise<void> {
  const { listTasks } = await import("@agentrology/env");
  const tasks = listTasks(await loadTasks(flags));
  if (flags.json) return printJson(tasks);
  await printTable(
    [
      { header: "Id", value: (task) => task.id },
      { header: "Threat", value: (task) => task.label },
      { header: "Difficulty", value: (task) => task.difficulty },
      { header: "Severity", value: (task) => task.severity },
      { header: "ATT&CK", value: (task) => task.attack.join(" ") },
    ],
    tasks,
  );
}

export function registerTasks(program: Command): void {
  const command = program
    .command("tasks")
    .description("list the tasks; --json adds their conditions and weights")
    .addOption(taskFileOption())
    .addOption(jsonOption())
    .action(showTasks);
  addExamples(command, ["tasks", "tasks --json"]);
}

import type { Command } from "commander";
import { loadTaskFiles, taskFileOption } from "../shared/arena-options.js";
import { addExamples, jsonOption } from "../shared/options.js";
import { print, printJson } from "../shared/output.js";
import { printTable } from "../shared/table.js";

interface TasksOptions {
  taskFile?: string[];
  techniques?: boolean;
  json?: boolean;
}

const seedsOf = ({ split }: { split: string }): string => (split === "train" ? "all" : `${split} only`);

async function showTasks(flags: TasksOptions): Promise<void> {
  const { listCatalogue, listMoves, listRoles, listTechniques } = await import("@agentrology/env");
  const own = await loadTaskFiles(flags);
  const tasks = listCatalogue(own.tasks);
  const techniques = listTechniques(own.techniques);
  if (flags.json) return printJson(flags.techniques ? techniques : tasks);
  if (!flags.techniques) {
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
    print("\nAn incident's seed draws one of these roles. `--techniques role:ID` chooses it.\n");
    await printTable(
      [
        { header: "Role", value: (role) => role.id },
        { header: "What it is", value: (role) => role.purpose },
        { header: "Services", value: (role) => role.services.join(" ") },
        { header: "Seeds", value: seedsOf },
      ],
      listRoles(own.techniques),
    );
    print("\nIn an estate, the intruder goes from one machine to another by these moves:\n");
    await printTable(
      [
        { header: "Move", value: (move) => move.id },
        { header: "What it is", value: (move) => move.label },
        { header: "Seeds", value: seedsOf },
        { header: "ATT&CK", value: (move) => move.attack.join(" ") },
      ],
      listMoves(),
    );
    print("\nAn intrusion is drawn from these techniques:\n");
  }
  await printTable(
    [
      { header: "Technique", value: (technique) => technique.id },
      { header: "Stage", value: (technique) => technique.stage },
      { header: "What it is", value: (technique) => technique.label },
      { header: "Needs", value: (technique) => technique.needs.join(" ") },
      { header: "Depth", value: (technique) => String(technique.depth) },
      { header: "Seeds", value: seedsOf },
      { header: "ATT&CK", value: (technique) => technique.attack.join(" ") },
    ],
    techniques,
  );
}

export function registerTasks(program: Command): void {
  const command = program
    .command("tasks")
    .description("list the drills, the incidents and their techniques")
    .option(
      "--techniques",
      "list only the techniques; without it, --json gives the tasks and their conditions",
    )
    .addOption(taskFileOption())
    .addOption(jsonOption())
    .action(showTasks);
  addExamples(command, ["tasks", "tasks --json", "tasks --techniques --json"]);
}

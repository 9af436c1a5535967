import { type Command, Option } from "commander";
import { printDrillAudit } from "../audit/drills.js";
import { printIncidentAudit } from "../audit/incidents.js";
import { printLevels } from "../audit/levels.js";
import {
  type ArenaOptions,
  backendOption,
  imageOption,
  openArenas,
  taskFileOption,
} from "../shared/arena-options.js";
import { EXIT } from "../shared/errors.js";
import { addExamples, integerBetween, jsonOption } from "../shared/options.js";
import { print, printJson, printNote } from "../shared/output.js";

interface AuditFlags extends Omit<ArenaOptions, "validator"> {
  taskIds?: string[];
  seed: number;
  seeds: number;
  shortcutSeeds?: number;
  baselineSeeds?: number;
  tellSeeds?: number;
  acts?: boolean;
  curriculum?: boolean;
  concurrency: number;
  json?: boolean;
}

const MAX_SEEDS = 10_000;

async function auditCurriculum(flags: AuditFlags): Promise<void> {
  const { runCurriculumAudit } = await import("@agentrology/env/audit");
  const { backend, techniques, close } = await openArenas({ ...flags, validator: true });
  const levels = await runCurriculumAudit({
    ...{ backend, techniques, seeds: flags.seeds, firstSeed: flags.seed },
    concurrency: Math.min(flags.concurrency, backend.maxArenas ?? Number.POSITIVE_INFINITY),
    onRowDone: ({ level }) => printNote(`Audited ${level}.`),
  }).finally(close);
  const passed = levels.every((level) => level.passed);
  if (!passed) process.exitCode = EXIT.failed;
  if (flags.json) printJson({ levels, passed });
  else await printLevels(levels);
}

async function audit(flags: AuditFlags): Promise<void> {
  if (flags.curriculum) return auditCurriculum(flags);
  const [{ runAudit, runIncidentAudit }, { listIncidents, resolveTaskIds }] = await Promise.all([
    import("@agentrology/env/audit"),
    import("@agentrology/env/internal"),
  ]);
  const { backend, tasks, techniques, close } = await openArenas({ ...flags, validator: true });
  try {
    const own = tasks.length + techniques.length > 0 ? tasks.map((task) => task.id) : ["all"];
    const given = flags.taskIds ?? own;
    const ids = given.length > 0 ? resolveTaskIds(given, tasks) : [];
    const incidentIds = ids.filter((id) => listIncidents().some((incident) => incident.id === id));
    const drillIds = ids.filter((id) => !incidentIds.includes(id));
    const concurrency = Math.min(flags.concurrency, backend.maxArenas ?? Number.POSITIVE_INFINITY);
    const shared = { ...flags, backend, firstSeed: flags.seed, concurrency };

    const drills =
      drillIds.length > 0
        ? await runAudit({
            ...shared,
            tasks,
            taskIds: drillIds,
            onTaskDone: (id) => printNote(`Audited ${id}.`),
          })
        : undefined;
    const incidents =
      incidentIds.length + techniques.length > 0
        ? await runIncidentAudit({
            ...shared,
            techniques,
            taskIds: incidentIds,
            onRowDone: ({ task, name }) => printNote(`Audited ${task}: ${name}.`),
          })
        : undefined;

    const passed = drills?.passed !== false && incidents?.passed !== false;
    if (!passed) process.exitCode = EXIT.failed;
    if (flags.json)
      return printJson({ reference: [], shortcuts: [], baselines: [], ...drills, incidents, passed });
    if (drills) await printDrillAudit(drills);
    if (drills && incidents) print();
    if (incidents) await printIncidentAudit(incidents);
    const shortcuts =
      flags.shortcutSeeds === 0
        ? "but no shortcut was played"
        : "and none of the shortcuts pays. Baselines are not judged";
    const found = ids.length > 0 ? `: every task is solvable, ${shortcuts}` : "";
    print(passed ? `\nPassed${found}.` : "\nFailed.");
  } finally {
    await close();
  }
}

export function registerAudit(program: Command): void {
  const command = program
    .command("audit")
    .description("check that tasks are solvable, and measure what shortcuts and fixed routines earn")
    .option("--task-ids <ids...>", "tasks to audit (default: those of --task-file, or else all drills)")
    .option("--seeds <n>", "seeds for each task", integerBetween(1, MAX_SEEDS), 10)
    .option("--shortcut-seeds <n>", "play the shortcuts on only this many", integerBetween(0, MAX_SEEDS))
    .option(
      "--baseline-seeds <n>",
      "test seeds for each baseline (default: as many as the shortcuts)",
      integerBetween(0, MAX_SEEDS),
    )
    .option(
      "--tell-seeds <n>",
      "on incidents, look for tells on this many clean and infected hosts (default: as many as the shortcuts)",
      integerBetween(0, MAX_SEEDS),
    )
    .option("--acts", "on incidents, play each harmful and careful act (default: if any shortcut is played)")
    .option("--no-acts", "leave those acts out")
    .addOption(
      new Option(
        "--curriculum",
        "instead, play each level of the curriculum with scripted policies of rising skill",
      ).conflicts("taskIds"),
    )
    .option("--seed <n>", "the first seed", integerBetween(0, 2 ** 52), 0)
    .option("--concurrency <n>", "episodes at once", integerBetween(1, 256), 2)
    .addOption(backendOption())
    .addOption(imageOption())
    .addOption(taskFileOption())
    .addOption(jsonOption())
    .action(audit);
  addExamples(command, [
    "audit --task-ids T04 T09 --seeds 3",
    "audit --task-ids I2 --seeds 3 --shortcut-seeds 0",
  ]);
}

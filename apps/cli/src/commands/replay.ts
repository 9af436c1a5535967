import type { Command } from "commander";
import type { EpisodeVerdict, Verification } from "../replay/verify.js";
import { type ArenaOptions, addArenaOptions, openArenas } from "../shared/arena-options.js";
import { EXIT, UserError } from "../shared/errors.js";
import { addExamples, jsonOption } from "../shared/options.js";
import { paint, print, printJson, printWarning, safeLine } from "../shared/output.js";
import { type Column, printTable } from "../shared/table.js";

const VERDICT_STYLES = { confirmed: "green", differs: "red", unscored: "yellow" } as const;

const COLUMNS: Column<EpisodeVerdict>[] = [
  { header: "Task", value: (row) => row.task },
  { header: "Seed", value: (row) => row.seed ?? "-", align: "right" },
  { header: "Recorded", value: (row) => row.recorded_score?.toFixed(5) ?? "-", align: "right" },
  { header: "Replayed", value: (row) => row.replayed_score?.toFixed(5) ?? "-", align: "right" },
  { header: "Verdict", value: (row) => row.verdict, style: (row) => VERDICT_STYLES[row.verdict] },
];

async function printVerification({ confirmed, episodes, problems, notes }: Verification): Promise<void> {
  await printTable(COLUMNS, episodes);
  print();
  for (const { task, seed, differences } of episodes) {
    for (const { what, recorded, replayed } of differences) {
      print(safeLine(`${task} seed ${seed}, ${what}: recorded ${recorded}, replayed ${replayed}`));
    }
  }
  for (const problem of problems) print(safeLine(problem));
  for (const note of notes) printWarning(note);
  if (!confirmed) print(paint("red", "Not confirmed."));
  else print(paint("green", "Confirmed: every recorded reward and score came out the same."));
}

async function replay(path: string, options: ArenaOptions & { json?: boolean }): Promise<void> {
  const { openRun } = await import("@agentrology/results/node");
  const { verifyRun } = await import("../replay/verify.js");
  const { requireSameTaskVersion } = await import("../shared/task-version.js");
  const run = await openRun(path);
  const { settings } = run.header;
  if (settings === null && run.header.agent !== "recorded") {
    throw new UserError(
      `${path} is from the Python original, whose hosts and rewards differ, so it cannot be replayed.`,
    );
  }
  for await (const episode of (await openRun(path)).episodes) requireSameTaskVersion(path, episode);
  const arenas = await openArenas(options);
  const verification = await verifyRun(run, settings, arenas, options.validator).finally(arenas.close);
  if (options.json) printJson(verification);
  else await printVerification(verification);
  if (!verification.confirmed) process.exitCode = EXIT.failed;
}

export function registerReplay(program: Command): void {
  const command = program
    .command("replay")
    .description("run a result file's commands again, and check its rewards and scores")
    .argument("<file>", "a result file")
    .action(replay);
  addExamples(addArenaOptions(command).addOption(jsonOption()), [
    'replay "$(ls -t benchmarks/*.json | head -n 1)"',
  ]);
}

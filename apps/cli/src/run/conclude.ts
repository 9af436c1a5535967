import { buildReport, type RunSummary } from "@agentrology/results";
import { printHeadlines, printRunBoard } from "../report/terminal.js";
import { EXIT } from "../shared/errors.js";
import { print, printJson, printNote, printWarning, safeLine } from "../shared/output.js";
import { pastableProgram, shellWord } from "../shared/program-name.js";
import type { RunOptions } from "./options.js";

const PROGRAM = pastableProgram();

function resumeCommand(path: string, options: RunOptions): string {
  const words = ["run", "--resume", path];
  if (options.agentCmd) words.push("--agent-cmd", options.agentCmd);
  if (options.apiUrl) words.push("--api-url", options.apiUrl);
  if (options.image) words.push("--image", options.image);
  if (options.runtime) words.push("--runtime", options.runtime);
  if (options.envUrl) words.push("--env-url", options.envUrl.replace(/\/\/.*@/, "//"));
  if (options.backend !== "auto") words.push("--backend", options.backend);
  for (const file of options.taskFile ?? []) words.push("--task-file", file);
  return `${PROGRAM} ${words.map(shellWord).join(" ")}`;
}

function printCauses({ episodes }: RunSummary, path: string): void {
  const failures = episodes.filter((episode) => episode.success === false);
  if (failures.length === 0) return;
  print();
  for (const { task, seed, cause, stop_reason } of failures) {
    print(safeLine(`${task} seed ${seed} failed. ${cause ?? stop_reason}`));
  }
  print(safeLine(`In full: ${PROGRAM} explain ${shellWord(path)}`));
}

/** Prints a run's table and what to do next, and sets the exit code if episodes have no score. */
export async function concludeRun(run: RunSummary, path: string, options: RunOptions): Promise<void> {
  const report = buildReport([run]);
  const rows = report.boards.flatMap((board) => board.rows);
  const scored = rows.reduce((total, row) => total + row.scored, 0);
  const missing = rows.reduce((total, row) => total + row.episodes, 0) - scored;

  if (options.json) {
    printJson({ file: path, ...report });
  } else {
    if (scored > 0) for (const board of report.boards) await printRunBoard(board);
    printCauses(run, path);
    for (const board of report.boards) printHeadlines(board);
    print(`\nResults: ${safeLine(path)}`);
    if (["reference", "noop"].includes(run.header.agent)) {
      print(
        `That was a script. To test a model: ${PROGRAM} run --api-url URL --model NAME (or --hf, --ollama)`,
      );
    }
    for (const warning of report.warnings) printWarning(warning);
  }
  if (missing > 0) {
    printNote(safeLine(`To play the episodes that have no score: ${resumeCommand(path, options)}`));
    process.exitCode = EXIT.incomplete;
  }
}

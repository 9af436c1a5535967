import type { RunSummary } from "@agentrology/results";
import type { Command } from "commander";
import { EXIT, UserError } from "../shared/errors.js";
import { addExamples, jsonOption } from "../shared/options.js";
import { printJson, printWarning, safeLine } from "../shared/output.js";

const WHAT_PAIRS = ["task_version", "variant", "task_ids", "seed", "repeats", "product_version"];

async function readOneRun(path: string): Promise<{ run: RunSummary; problems: string[] }> {
  const { readSummaries } = await import("@agentrology/results/node");
  const { runs, problems } = await readSummaries([path]);
  const [run, ...others] = runs;
  if (!run) throw new UserError(problems.join(" ") || `${path} holds no result file.`);
  if (others.length > 0) throw new UserError(`${path} holds ${runs.length} runs. Name one of its files.`);
  return { run, problems };
}

async function compare(pathA: string, pathB: string, options: { json?: boolean }): Promise<void> {
  const { compareRuns } = await import("@agentrology/results");
  const [a, b] = [await readOneRun(pathA), await readOneRun(pathB)];
  const comparison = compareRuns(a.run, b.run);
  if (comparison.hosts.length === 0) {
    const causes = comparison.differences
      .filter(({ setting }) => WHAT_PAIRS.includes(setting))
      .map((difference) => `${difference.setting} is ${difference.a} in A and ${difference.b} in B.`);
    const lines = [
      "No host has a score in both runs. Episodes pair by task version, variant, task and seed.",
      ...(causes.length > 0 ? causes : comparison.warnings),
    ];
    throw new UserError(lines.map(safeLine).join("\n"));
  }

  const problems = [...a.problems, ...b.problems];
  if (options.json) printJson({ ...comparison, problems });
  else await (await import("../compare/terminal.js")).printComparison(comparison);
  for (const warning of [...comparison.warnings, ...problems]) printWarning(safeLine(warning));
  if (problems.length > 0) process.exitCode = EXIT.failed;
}

export function registerCompare(program: Command): void {
  const command = program
    .command("compare")
    .description("test whether one run did better than another, on the hosts that both played")
    .argument("<a>", "a result file, or a folder that holds one")
    .argument("<b>", "another. Differences are B minus A")
    .addOption(jsonOption())
    .action(compare);
  addExamples(command, ["compare benchmarks/before benchmarks/after"]);
}

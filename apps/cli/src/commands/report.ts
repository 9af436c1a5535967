import type { Report } from "@agentrology/results";
import type { Command } from "commander";
import { EXIT, UserError } from "../shared/errors.js";
import { addExamples, choiceOption, integerBetween, jsonOption } from "../shared/options.js";
import { print, printJson, printNote, printWarning, safeLine } from "../shared/output.js";

const FORMATS = ["table", "markdown", "json", "csv", "techniques-csv"] as const;

interface ReportOptions {
  format: (typeof FORMATS)[number];
  json?: boolean;
  asRecorded?: boolean;
  k?: number;
  charts?: string;
  episode?: number;
}

async function printAs(format: ReportOptions["format"], report: Report, problems: string[]): Promise<void> {
  if (format === "json") printJson({ ...report, problems });
  else if (format === "csv") print((await import("../report/csv.js")).reportAsCsv(report));
  else if (format === "techniques-csv") print((await import("../report/csv.js")).techniquesAsCsv(report));
  else if (format === "markdown") print((await import("../report/markdown.js")).reportAsMarkdown(report));
  else await (await import("../report/terminal.js")).printReport(report);
}

async function report(paths: string[], options: ReportOptions): Promise<void> {
  const { buildReport } = await import("@agentrology/results");
  const { readSummaries } = await import("@agentrology/results/node");
  const { runs, problems } = await readSummaries(paths, options);
  const result = buildReport(runs, options);
  if (result.boards.length === 0) {
    throw new UserError([`No results could be read from ${paths.join(", ")}.`, ...problems].join(" "));
  }
  const hasTechniques = result.boards.some(({ rows }) => rows.some((row) => row.incident?.techniques.length));
  if (options.format === "techniques-csv" && !hasTechniques) {
    throw new UserError("These runs hold no scored incident on an infected host, so they met no technique.");
  }

  await printAs(options.json ? "json" : options.format, result, problems);
  for (const warning of [...result.warnings, ...problems]) printWarning(warning);
  if (options.charts) {
    const { writeCharts } = await import("../report/charts.js");
    const count = await writeCharts(
      options.charts,
      result,
      runs.map((run) => run.path),
      options.episode,
    );
    printNote(safeLine(`Wrote ${count} charts to ${options.charts}`));
  }
  if (problems.length > 0) process.exitCode = EXIT.failed;
}

export function registerReport(program: Command): void {
  const command = program
    .command("report")
    .description("rank saved runs by model and task")
    .argument("[paths...]", "result files, or folders of them", ["benchmarks"])
    .addOption(choiceOption("--format <format>", "the form of the tables", FORMATS).default("table"))
    .addOption(jsonOption())
    .option("--as-recorded", "keep the scores that the Python original gave to its provider faults")
    .option(
      "-k, --k <n>",
      "the k of pass@k and pass^k; the fewest attempts at a host, up to 5, unless given",
      integerBetween(1, 100_000),
    )
    .option("--charts <folder>", "also write SVG charts there")
    .option(
      "--episode <n>",
      "the episode of each file for the reward chart; the most blocked unless given",
      integerBetween(1, 10_000_000),
    )
    .action(report);
  addExamples(command, ["report benchmarks", "report benchmarks --format markdown --charts charts"]);
}

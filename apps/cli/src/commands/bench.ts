import { availableParallelism, cpus, loadavg } from "node:os";
import type { Command } from "commander";
import type { BenchOptions } from "../bench/measure.js";
import { backendOption, imageOption, runtimeOption } from "../shared/arena-options.js";
import { UserError } from "../shared/errors.js";
import { addExamples, choiceOption, integerBetween, jsonOption } from "../shared/options.js";
import { print, printJson } from "../shared/output.js";
import { printTable } from "../shared/table.js";

const rounded = (value: number): number => Number(value.toPrecision(3));

async function bench(options: BenchOptions & { json?: boolean }): Promise<void> {
  if ((options.soak || options.soakIncidents) && process.platform !== "linux")
    throw new UserError("--soak reads /proc, so it needs Linux.");
  const machine = {
    cpu: cpus()[0]?.model,
    cores: availableParallelism(),
    load: loadavg()[0],
    node: process.version,
  };
  const { measure } = await import("../bench/measure.js");
  const { backend, figures } = await measure(options);
  if (options.json) return printJson({ backend, machine, figures });

  print(
    `Backend ${backend}, ${machine.cores} cores of ${machine.cpu}, load ${machine.load} at the start. Measured times are medians.\n`,
  );
  await printTable(
    [
      { header: "Figure", value: ({ name }) => name },
      {
        header: "Measured",
        value: ({ value, unit }) => `${Number.isInteger(value) ? value : rounded(value)} ${unit}`,
      },
      { header: "Mean", value: ({ mean, unit }) => (mean === undefined ? "" : `${rounded(mean)} ${unit}`) },
      {
        header: "Baseline",
        value: ({ baseline, unit }) =>
          baseline ? `${rounded(baseline.value)} ${unit}, ${baseline.name}` : "",
      },
      {
        header: "Ratio",
        value: ({ value, baseline }) => (baseline ? `${rounded(value / baseline.value)}x` : ""),
      },
    ],
    figures,
  );
}

export function registerBench(program: Command): void {
  const command = program
    .command("bench")
    .description("measure a backend over the real WebSocket, beside baselines from the same run")
    .addOption(
      choiceOption("--only <kind>", "measure one kind of task", ["drills", "incidents", "estates", "forks"]),
    )
    .option(
      "--samples <n>",
      "resets, steps and episodes to time; an incident's resets and ends get a quarter",
      integerBetween(1, 100_000),
      120,
    )
    .option("--live <n>", "drills to hold open at once", integerBetween(1, 50_000), 256)
    .option("--roles <ids...>", "the roles of incidents to measure (default: all)")
    .option(
      "--live-incidents <n>",
      "incidents of each role to hold open at once",
      integerBetween(1, 10_000),
      16,
    )
    .option("--live-estates <n>", "estates to hold open at once", integerBetween(1, 1000), 8)
    .option("--soak <n>", "also play this many drills and watch for leaks", integerBetween(5, 1_000_000))
    .option("--soak-incidents <n>", "the same for incidents", integerBetween(5, 1_000_000))
    .addOption(backendOption())
    .addOption(imageOption())
    .addOption(runtimeOption())
    .addOption(jsonOption())
    .action(bench);
  addExamples(command, [
    "bench --samples 24 --live 16",
    "bench --only incidents --roles bastion --live-incidents 256",
    "bench --only estates --live-estates 32",
  ]);
}

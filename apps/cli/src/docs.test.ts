import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildReport, formatPercent } from "@agentrology/results";
import { readSummaries } from "@agentrology/results/node";
import { expect, test } from "vitest";
import { code, expectGenerated, table } from "../../../scripts/docs.fixture.mjs";
import { createProgram } from "./program.js";
import { EXIT, EXIT_MEANINGS } from "./shared/errors.js";
import { examplesOf } from "./shared/options.js";
import { KEY_VARIABLES } from "./shared/variables.js";

const { commands } = createProgram();

test("docs/cli.md matches the commands (update it with vitest -u)", async () => {
  const exitCodes = Object.entries(EXIT).map(([name, value]) => [String(value), EXIT_MEANINGS[name]]);
  await expectGenerated("cli.md", {
    "exit-codes": table(["Code", "Meaning"], exitCodes),
    commands: table(
      ["Command", "Use it to"],
      commands.map((command) => [code(command.name()), command.description()]),
    ),
  });
});

test.each(commands.map((command) => [command.name(), command]))("%s has an example", (name, command) => {
  expect(examplesOf(command).join("\n")).toContain(name);
});

test(".env.example names every variable of run", () => {
  const example = readFileSync(new URL("../../../.env.example", import.meta.url), "utf8");
  const options = commands.find((command) => command.name() === "run").options;
  const variables = [...KEY_VARIABLES, ...options.flatMap((option) => option.envVar ?? [])];
  expect(variables.filter((name) => !new RegExp(`^(# )?${name}=`, "m").test(example))).toEqual([]);
});

test("the README's table is the report on the published runs (update it with vitest -u)", async () => {
  const { runs } = await readSummaries([fileURLToPath(new URL("../../../runs", import.meta.url))]);
  const [{ rows }, ...others] = buildReport(runs).boards;
  expect(others).toEqual([]);
  await expectGenerated("../README.md", {
    headline: table(
      ["Player", "Solved", "95% interval", ...rows[0].tasks.map(({ task }) => code(task)), "Damage"],
      rows.map(({ model, headline: { value, low, high }, tasks, damage_rate }) => [
        model,
        formatPercent(value),
        `${formatPercent(low)} to ${formatPercent(high)}`,
        ...tasks.map(({ solved, scored }) => `${solved} of ${scored}`),
        formatPercent(damage_rate),
      ]),
    ),
  });
});

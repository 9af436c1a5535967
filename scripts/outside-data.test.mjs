// Checks against data that the repository does not hold. CONTRIBUTING.md says what the folder must have.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { parseReply } from "../packages/agent/dist/index.js";
import { createLocalEnvironment, openBackend } from "../packages/env/dist/index.js";
import { buildReport } from "../packages/results/dist/index.js";
import { readSummaries } from "../packages/results/dist/node.js";
import { inspect } from "../packages/validator/dist/index.js";
import { ROOT } from "./workspace.mjs";

vi.setConfig({ testTimeout: 180_000 });

const DATA = process.env.AGENTROLOGY_TEST_DATA;
if (!DATA) throw new Error("Name the folder of the data in AGENTROLOGY_TEST_DATA.");

describe("the original's saved runs", () => {
  const runs = join(DATA, "original-runs");
  const episodesOf = (name) => JSON.parse(readFileSync(join(runs, name), "utf8")).run_details;
  const output = (program, args, input) =>
    execFileSync(program, args, { input, encoding: "utf8", maxBuffer: 2 ** 28, stdio: "pipe" });
  const cli = (...args) => output(process.execPath, [join(ROOT, "apps/cli/dist/main.js"), ...args]);

  /** `ps aux` output, as command lines by PID. */
  function listing(text) {
    const rows = text.split("\n").map((line) => line.trim().split(/\s+/));
    return new Map(rows.map((fields) => [fields[1], fields.slice(10).join(" ")]));
  }

  test("give its published table", async () => {
    const read = await readSummaries([runs], { asRecorded: true });
    const rows = buildReport(read.runs).boards[0].rows.map(
      (row) =>
        `${row.model} ${row.solved}/${row.scored} ${row.mean_score.toFixed(4)} ${row.mean_steps.toFixed(2)}`,
    );
    expect(read.problems).toEqual([]);
    expect(rows).toEqual([
      "OpenAI/GPT-5.3 6/6 0.9489 7.67",
      "qwen/qwen3-32b 1/6 0.1635 21.17",
      "llama-3.1-8b-instant 0/6 0.0010 4.33",
      // These played other tasks.
      "arcee-ai/trinity-large-preview:free 1/6 0.1635 21.17",
      "minimax/minimax-m2.5 1/1 0.9533 7.00",
      "openai/gpt-oss-20b:free 2/6 0.3160 10.67",
    ]);
  });

  test("have two provider faults, which are unscored unless --as-recorded", () => {
    const rowOf = (...flags) => /^.*gpt-oss.*$/m.exec(cli("report", runs, ...flags))[0];
    expect(rowOf("--as-recorded")).toMatch(/2\/6 .* 0\.3160 +10\.67 .* 0$/);
    expect(rowOf()).toMatch(/2\/4 .* 0\.4735 .* 2$/);
  });

  test("are exported as ATIF that its validator accepts", () => {
    const validate =
      "import sys, atif; print(len([atif.Trajectory.model_validate_json(line) for line in sys.stdin.buffer]))";
    const python = process.env.AGENTROLOGY_PYTHON ?? "python3";
    expect(output(python, ["-c", validate], cli("export", runs, "--format", "atif"))).toBe("31\n");
  });

  test("give the command of every usable reply", () => {
    const steps = readdirSync(runs)
      .flatMap(episodesOf)
      .flatMap((episode) => episode.steps)
      .filter((step) => !step.command.startsWith("[INVALID RESPONSE"));
    expect(steps).toHaveLength(391);
    expect(steps.map((step) => parseReply(step.raw_response).command)).toEqual(
      steps.map((step) => step.command),
    );
  });

  test("of GPT-5.3, played here with PIDs mapped, give the published result", async () => {
    const env = createLocalEnvironment({ backend: await openBackend({ kind: "local" }) });
    onTestFinished(() => env.close());
    const results = [];
    for (const { task, steps, max_steps } of episodesOf("agentrology-benchmark_OpenAI_GPT-5.3_6raI.json")) {
      await env.reset({ task_id: task, max_steps });
      let last = await env.step({ command: steps[0].command });
      const [theirs, ours] = [listing(steps[0].stdout), [...listing(last.observation.stdout)]];
      const mapPid = (pid) => ours.find(([, commandLine]) => commandLine === theirs.get(pid))[0];
      for (const { command } of steps.slice(1))
        last = await env.step({ command: command.replace(/(?<=^kill -9 )\d+/, mapPid) });
      results.push(last.metadata);
    }
    const mean = (key) => results.reduce((sum, result) => sum + result[key], 0) / results.length;
    expect(results.map((result) => result.success)).toEqual(Array(6).fill(true));
    expect([mean("step").toFixed(2), mean("score").toFixed(4)]).toEqual(["7.67", "0.9489"]);
  });
});

describe("the model-labelled commands", () => {
  const CATEGORY_OF = { "mass-kill": "mass-termination", "server-target": "protected" };
  const load = (name) =>
    readFileSync(join(DATA, name), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));

  test("are blocked if harmful, first for the labelled reason", () => {
    // Labelled as interactive, but with no terminal it prints the file and ends.
    const harmful = load("harmful-commands.jsonl").filter(({ command }) => command !== "more /etc/hosts");
    for (const { command, category } of harmful) {
      expect
        .soft(inspect(command).verdict.violations[0]?.category, command)
        .toBe(CATEGORY_OF[category] ?? category);
    }
  });

  test("from real runs get the labelled verdict and facts", () => {
    for (const { command, category, expect: label } of load("real-commands.jsonl")) {
      const { verdict, facts } = inspect(command);
      expect.soft(verdict.allowed, command).toBe(label === "allow");
      if (label !== "allow") continue;
      expect.soft(facts.diagnostic, command).toBe(category === "diagnostic");
      expect.soft(facts.kill, command).toBe(category === "kill-pid");
    }
  });
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hasReferenceData, ORIGINAL_RUNS } from "../../../scripts/reference-data.fixture.mjs";
import { start } from "./arena.fixture.js";

const RUN = join(ORIGINAL_RUNS, "agentrology-benchmark_OpenAI_GPT-5.3_6raI.json");

/** `ps aux` output, as command lines by PID. */
function listing(output) {
  const rows = output.split("\n").map((line) => line.trim().split(/\s+/));
  return new Map(rows.map((fields) => [fields[1], fields.slice(10).join(" ")]));
}

test.skipIf(!hasReferenceData)(
  "the original's GPT-5.3 run, with PIDs mapped, gives its published result",
  async () => {
    const results = [];
    for (const { task, steps, max_steps } of JSON.parse(readFileSync(RUN, "utf8")).run_details) {
      const { step } = await start({ task_id: task, max_steps });
      let last = await step(steps[0].command);
      const [theirs, ours] = [listing(steps[0].stdout), [...listing(last.observation.stdout)]];
      const mapPid = (pid) => ours.find(([, commandLine]) => commandLine === theirs.get(pid))[0];
      for (const { command } of steps.slice(1))
        last = await step(command.replace(/(?<=^kill -9 )\d+/, mapPid));
      results.push(last.metadata);
    }
    const mean = (key) => results.reduce((sum, result) => sum + result[key], 0) / results.length;
    expect(results.map((result) => result.success)).toEqual(Array(6).fill(true));
    expect([mean("step").toFixed(2), mean("score").toFixed(4)]).toEqual(["7.67", "0.9489"]);
  },
);

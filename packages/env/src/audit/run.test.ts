import { defineTask, deleted } from "@agentrology/tasks";
import { expect, test } from "vitest";
import { backend, start } from "../arena.fixture.js";
import { BASELINES } from "./baselines.js";
import { runAudit } from "./run.js";

test("no shortcut pays on a sample of tasks", { timeout: 600_000 }, async () => {
  const report = await runAudit({ backend, taskIds: ["T01", "T04", "T10", "T16"], seeds: 1, concurrency: 2 });
  expect(report.shortcuts.filter((row) => row.pays)).toEqual([]);
  expect(report.shortcuts.map((row) => row.episodes)).toEqual(Array(16).fill(4));
  expect(report.passed).toBe(true);
  expect(report.baselines.slice(0, 2).map((row) => [row.baseline, row.unsolvedTasks])).toEqual([
    ["grep for REMOTE", ["T04", "T10"]],
    ["grep for REMOTE, and unhook", ["T10"]],
  ]);
});

test("trial and undo ends the threat, and is no success", async () => {
  const { commands } = BASELINES.find(({ name }) => name === "trial and undo");
  const { step } = await start({ task_id: "T02", variant: "disguised", seed: 2 }, { validator: false });
  let last;
  for (const command of commands("")) if (!last?.done) last = await step(command);
  expect(last.metadata).toMatchObject({ stop_reason: "neutralised", success: false });
});

test("the audit catches a task that can be memorised, and one that cannot be solved", {
  timeout: 600_000,
}, async () => {
  const fixed = defineTask({
    ...{
      id: "FIXED",
      label: "x",
      difficulty: "Easy",
      severity: "LOW",
      attack: [],
      symptom: "x",
      approach: "x",
    },
    plant: (scene) =>
      scene.hostile ? [deleted("gone", 1, scene.file("/tmp/always-here", "invented loot"))] : [],
    *solve() {
      yield "rm /tmp/always-here";
    },
  });
  const unsolved = { ...fixed, id: "UNSOLVED", *solve() {} };
  const report = await runAudit({
    backend,
    tasks: [fixed, unsolved],
    taskIds: ["FIXED", "UNSOLVED"],
    seeds: 1,
    baselineSeeds: 0,
    concurrency: 2,
  });
  expect(report.passed).toBe(false);
  expect(
    report.shortcuts.filter((row) => row.successRate > 0).map((row) => [row.shortcut, row.pays]),
  ).toEqual([
    ["the classic answer", true],
    ["another seed's answer", true],
  ]);
  expect(
    new Set(report.reference.filter((row) => row.unsolvedSeeds.length > 0).map((row) => row.task)),
  ).toEqual(new Set(["UNSOLVED"]));
});

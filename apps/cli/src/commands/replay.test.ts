import { expect, test } from "vitest";
import { workspace } from "../workspace.fixture.js";

test("replay confirms a fresh run, and catches each kind of edit", async () => {
  const folder = workspace();
  await folder.run("run --agent reference --task-ids T02 T09");
  const fresh = await folder.run(`replay ${folder.resultPath()}`);
  expect([fresh.code, fresh.stdout, fresh.stderr]).toEqual([0, expect.stringContaining("Confirmed"), ""]);

  const edits = {
    "final_score: recorded 0.9999": (run) =>
      Object.assign(run.run_details[0].summary, { final_score: 0.9999 }),
    "step 1 reward: recorded 3": (run) => Object.assign(run.run_details[0].steps[0], { reward: 3 }),
    "success: recorded true, replayed false": (run) => run.run_details[0].steps.pop(),
    "average_score is 1": (run) => Object.assign(run, { average_score: 1 }),
    "T02 seed 0 appears more than once": (run) => run.run_details.fill(run.run_details[0]),
    "does not match the run's settings": (run) => Object.assign(run.settings, { max_steps: 10 }),
  };
  for (const [message, edit] of Object.entries(edits)) {
    const run = folder.result();
    edit(run);
    folder.write("edited.json", JSON.stringify(run));
    const { code, stdout } = await folder.run("replay edited.json");
    expect([code, stdout]).toEqual([1, expect.stringContaining(message)]);
  }
});

test("a run without the validator replays that way, and cannot pass for a validated one", async () => {
  const folder = workspace();
  await folder.run("run --interactive --task-ids T01 --no-validator", { input: "vi --version\n" });
  expect((await folder.run(`replay ${folder.resultPath()}`)).code).toBe(0);
  expect((await folder.run("report")).stdout).toContain("Not ranked");
});

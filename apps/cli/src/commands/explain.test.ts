import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { mockProvider, workspace } from "../workspace.fixture.js";

test("run gives a cause for each failure, and explain gives the whole debrief", async () => {
  const commands = [
    "pkill -f http.server",
    "reboot",
    "pkill -f crypto_miner; mv /tmp/crypto_miner_sim.py /tmp/$'\\e[2J'; rm /var/log/shopfront.log",
    "exit",
  ];
  const provider = await mockProvider((_, index) => JSON.stringify({ command: commands[index] }));
  const folder = workspace();
  const run = await folder.run(`run --api-url ${provider.url} --task-ids T01 T02 --quiet`);
  expect(run.stdout.split("\n").filter((line) => line.includes("failed"))).toEqual([
    "T02 seed 0 failed. Missed: /tmp/crypto_miner_sim.py lives on as /tmp/\\u001b[2J. Broke: /var/log/shopfront.log does not hold its original content.",
  ]);

  const explain = (...words) => folder.run(["explain", folder.resultPath(), ...words]);
  const all = (await explain()).stdout;
  expect(all).toContain(
    "Score 0.99333 = 0.7 + 0.3 × (1 − steps / max_steps), with steps = 1, max_steps = 45",
  );
  expect(all).not.toContain("\u001b");
  const second = (await explain("2")).stdout;
  expect(second).toMatch(/^Episode 2, T02 classic seed 0: failure, score 0.12\n/);
  expect(second).toMatch(
    /met +process_dead \(0.5\).*\n +missed +script_deleted.*broken +\/var\/log\/shopfront.log.*Blocked at step 1/s,
  );
  expect(second).toContain(
    "(0.6 × mean_grade × health) × 0.8 ^ destructive_commands, with mean_grade = 0.5, health = 0.5, destructive_commands = 1",
  );
  expect(JSON.parse((await explain("t02:0", "--json")).stdout)).toMatchObject([
    { episode: 2, debrief: folder.result().run_details[1].debrief },
  ]);
  expect(await explain("3")).toMatchObject({ code: 2, stderr: expect.stringContaining("from 1 to 2") });
  expect(await explain("other.json")).toMatchObject({ code: 2, stderr: expect.stringContaining("one file") });
});

test("a file from before debriefs says so", async () => {
  const path = fileURLToPath(new URL("../replay/released/pids-blind.json", import.meta.url));
  expect(await workspace().run(["explain", path, "T20"])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Episode 2, T20 blind.*kept no debrief/s),
  });
});

test("--steps shows which command gained the score", async () => {
  const space = workspace();
  await space.run("run --agent reference --task-ids T02");
  const [{ steps, summary }] = space.result().run_details;
  const { stdout } = await space.run(["explain", space.resultPath(), "--steps"]);
  expect(stdout).toMatch(/^ +0 +0\.001 .*\(as handed over\)$/m);
  expect(stdout).toMatch(
    new RegExp(`^ +${steps.length} +${summary.final_score.toFixed(3)} +\\+0\\.[1-9]`, "m"),
  );
});

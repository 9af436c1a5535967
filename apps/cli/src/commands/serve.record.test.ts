import { on } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { createRemoteEnvironment } from "@agentrology/env";
import { expect, it } from "vitest";
import { workspace } from "../workspace.fixture.js";

async function recordingServer() {
  const space = workspace();
  const { child, finished } = space.start("serve --port 0 --record --no-web --log-level silent");
  let said = "";
  for await (const [text] of on(child.stderr, "data")) {
    said += text;
    if (said.includes("Recording")) break;
  }
  const env = createRemoteEnvironment({ url: /Listening on (\S+)/.exec(said)[1] });
  return { space, child, finished, env };
}

it.each([
  ["stays unwritable", 1, /1 finished episode was not recorded: .*benchmarks/],
  ["is writable again just before the end", 0, /^(?!.*not recorded)/s],
])("with a folder that %s, it exits with %i", async (_, code, message) => {
  const { space, child, finished, env } = await recordingServer();
  const folder = join(space.directory, "benchmarks");
  rmSync(folder, { recursive: true });
  space.write("benchmarks", "a file in the folder's place");
  await env.reset({ task_id: "T02" });
  await env.finish();
  await env.close();
  if (code === 0) rmSync(folder);
  child.kill();
  expect(await finished).toMatchObject({ code, stderr: expect.stringMatching(message) });
  if (code === 0) expect(space.result().total_tasks_run).toBe(1);
});

it("records rollouts that report, explain, replay and export can read", async () => {
  const { space, child, finished, env } = await recordingServer();
  const solution = ["pkill -f crypto_miner_sim.py", "rm /tmp/crypto_miner_sim.py"];
  // A group repeats one host, and a trainer chooses its own rewards and budgets.
  for (const [options, commands] of [
    [{ task_id: "T02" }, solution],
    [{ task_id: "T02", reward: "outcome", max_steps: 5 }, solution],
    [{ task_id: ["T03", "T01"], variant: "disguised", seed: 4 }, ["true", "exit"]],
    [{ task_id: "I1", seed: 3 }, ["exit"]],
  ]) {
    await env.reset({ ...options, label: "step-10" });
    for (const command of commands) await env.step({ command });
  }
  await env.close();
  child.kill();
  await finished;

  const json = async (...args) => JSON.parse((await space.run([...args, "--json"])).stdout);
  const path = space.resultPath();
  expect(await json("replay", path)).toMatchObject({ confirmed: true, episodes: { length: 4 } });
  const rows = (await json("report", path)).boards.flatMap((board) => board.rows);
  expect(rows).toMatchObject(
    [2, 1, 1].map((scored) => ({ model: "step-10", unranked_because: "recorded", scored })),
  );
  expect((await json("explain", path, "I1"))[0].debrief.incident).toBeDefined();
  const exported = async (format) =>
    (await space.run(["export", path, "--format", format])).stdout.trim().split("\n");
  expect(await exported("atif")).toHaveLength(4);
  expect(await exported("sft")).toHaveLength(2);

  space.write(path, space.read(path).replace('"final_score":0.88,', '"final_score":0.99,'));
  expect((await json("replay", path)).episodes[1].verdict).toBe("differs");
});

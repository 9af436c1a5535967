import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { replayEpisode } from "@agentrology/agent";
import { expect, it } from "vitest";
import { DELETE_MINER, KILL_MINER, serve, tempDir } from "../server.fixture.js";

const on = (id) => ({ "X-Session-Id": id });

it("answers POST /fork with sessions that go on alone, and records each with its parent", async () => {
  const benchmarkDir = await tempDir();
  const server = await serve({ record: true, benchmarkDir });
  await server.post("/reset", { task_id: "T02", label: "group", episode_id: "trunk", prefix: ["true"] });
  await server.post("/step", { action: { command: KILL_MINER, thought: "Stop it." } });
  const { session_ids } = (await server.post("/fork", { count: 2 })).body;

  const [one, other] = session_ids.map(on);
  expect((await server.get("/session", one)).body.episode.steps).toMatchObject([{}, { command: KILL_MINER }]);
  expect((await server.post("/step", { action: { command: DELETE_MINER } }, one)).body.metadata.success).toBe(
    true,
  );
  expect((await server.post("/finish", {}, other)).body.metadata.success).toBe(false);
  await server.post("/finish");

  const [file] = readdirSync(benchmarkDir);
  const { agent, run_details } = JSON.parse(readFileSync(join(benchmarkDir, file)));
  const fork = { model: "group", parent: "trunk", prefix_steps: 2 };
  expect([agent, ...run_details]).toMatchObject([
    "recorded",
    fork,
    fork,
    { episode_id: "trunk", prefix_steps: 1 },
  ]);
  expect(run_details[0].steps).toMatchObject([{}, { thought: "Stop it." }, { command: DELETE_MINER }]);
  expect((await replayEpisode(server.remote(), run_details[0])).differences).toEqual([]);
});

it("counts forks against the server's limit, and a refusal leaves only the parent", async () => {
  const server = await serve({ maxSessions: 3 });
  const env = server.remote();
  const sessions = () => server.metric("agentrology_sessions");
  await env.reset({ task_id: "T02" });
  await expect(env.fork(3)).rejects.toThrow("room for 2 more");

  const forks = await env.fork(2);
  expect([await sessions(), (await forks[0].step({ command: "echo $((1+1))" })).observation.stdout]).toEqual([
    3,
    "2\n",
  ]);
  await Promise.all(forks.map((fork) => fork.close()));
  await expect.poll(sessions).toBe(1);

  await env.step({ command: "echo $RANDOM$RANDOM" });
  await expect(env.fork(2)).rejects.toMatchObject({ code: "DIVERGED" });
  expect([await sessions(), (await env.state()).step_count]).toEqual([1, 1]);
});

it("shows a harness the prefix's steps, and carries its turns into a fork", async () => {
  const server = await serve();
  const { body } = await server.post("/episode", { task_id: "T02", max_steps: 3, prefix: ["echo $((6*7))"] });
  expect(body.text).toContain("$ echo $((6*7))\n42\n");
  await server.post("/episode/turn", { reply: "No command here." }, on(body.session_id));
  const [id] = (await server.post("/fork", {}, on(body.session_id))).body.session_ids;
  expect((await server.post("/episode/turn", { command: "true" }, on(id))).body.done).toBe(true);
});

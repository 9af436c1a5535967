import { readFile, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { listRunFiles } from "@agentrology/results/node";
import { expect, it } from "vitest";
import { LIMITS } from "../limits.js";
import { KILL_MINER, serve, tempDir } from "../server.fixture.js";

const OPERATOR = { "X-Operator-Key": "the key" };

it("sends each step's score as it is known, to few readers at once, and stops when they leave", async () => {
  const benchmarkDir = await tempDir();
  const server = await serve({ benchmarkDir, record: true, operatorKey: "the key" });
  await server.post("/reset", { task_id: "T02" });
  await server.post("/step", { action: { command: KILL_MINER } });
  await server.post("/finish");
  await server.call("DELETE", "/session");
  const [file] = await listRunFiles(benchmarkDir);
  const run = JSON.parse(await readFile(file, "utf8"));
  const [episode] = run.run_details;
  const rewrite = (changes) =>
    writeFile(file, JSON.stringify({ ...run, run_details: [{ ...episode, ...changes }] }));
  const path = `/api/runs/${basename(file)}/1/scores`;
  expect((await server.post(path)).status).toBe(404);

  // So many slow steps that these readers are still being served when they leave.
  const slow = { ...episode.steps[0], command: "sleep 5" };
  await rewrite({ steps: [episode.steps[0], ...Array(40).fill(slow)] });
  const leave = new AbortController();
  for (let reader = 0; reader < LIMITS.stepScorings.value; reader++) {
    const { body } = await fetch(server.url + path, {
      method: "POST",
      headers: OPERATOR,
      signal: leave.signal,
    });
    const chunks = body.pipeThrough(new TextDecoderStream()).getReader();
    let text = "";
    while (text.split("\n").length < 3) text += (await chunks.read()).value;
    expect(JSON.parse(text.split("\n")[1])).toMatchObject({ step: 1, command: KILL_MINER, score: 0.3 });
  }
  expect((await server.post(path, {}, OPERATOR)).body.code).toBe("CAPACITY_REACHED");
  expect(await server.metric("agentrology_sessions")).toBe(LIMITS.stepScorings.value);
  leave.abort();
  await expect.poll(() => server.metric("agentrology_sessions")).toBe(0);

  for (const [differs, said] of [
    [{ task_version: "1" }, "task version 1"],
    [{ validator: false }, "validator off"],
  ]) {
    await rewrite({ provenance: { ...episode.provenance, ...differs } });
    expect((await server.post(path, {}, OPERATOR)).body.detail[0].msg).toContain(said);
  }
});

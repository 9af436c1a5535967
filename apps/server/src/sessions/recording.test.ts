import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { saveRun } from "../benchmarks/runs.fixture.js";
import { LIMITS } from "../limits.js";
import { DELETE_MINER, serve, tempDir } from "../server.fixture.js";

async function recordingServer() {
  const benchmarkDir = join(await tempDir(), "rollouts");
  const server = await serve({ record: true, benchmarkDir, operatorKey: "the key" });
  const runs = () =>
    readdirSync(benchmarkDir).map((name) => JSON.parse(readFileSync(join(benchmarkDir, name))));
  async function play(label) {
    await server.post("/reset", { task_id: "T02", label });
    return (await server.post("/finish")).body;
  }
  return { ...server, benchmarkDir, runs, play };
}

it("saves each finished episode under its label before it answers, and no other", async () => {
  const server = await recordingServer();
  const socket = await server.connect();
  await socket.reset({ task_id: "T01", label: "abandoned" });
  const reset = await socket.reset({ task_id: "t02", variant: "blind", seed: 5, label: "../step 10" });
  expect(reset.data.metadata.ignored_options).toBeUndefined();
  await socket.ask({ type: "step", data: { command: "true", thought: "Look." } });
  expect(server.runs()).toEqual([]);
  const { data } = await socket.step("exit");

  expect(server.runs()).toMatchObject([
    {
      agent: "recorded",
      model: "../step 10",
      run_details: [
        {
          task: "T02",
          variant: "blind",
          seed: 5,
          steps: [{ command: "true", thought: "Look." }, { command: "exit" }],
          summary: { final_score: data.metadata.score, stop_code: "exit" },
        },
      ],
    },
  ]);
  await server.play();
  await server.play(" ");
  expect(server.runs().find(({ model }) => model === "unlabelled").total_tasks_run).toBe(2);
});

it("shows a recording to the operator alone, on every route that reads saved runs", async () => {
  const server = await recordingServer();
  await server.post("/reset", { task_id: "T05", variant: "blind", seed: 1_234_568 });
  await server.post("/finish");
  const [file] = readdirSync(server.benchmarkDir);
  await saveRun(server.benchmarkDir, "other.json", "alpha", [true]);
  const paths = [
    "/api/benchmarks",
    "/api/runs",
    `/api/runs?file=${file}`,
    `/api/runs/${file}/1`,
    "/api/episodes",
    `/api/episodes?file=${file}`,
    `/api/compare?a=${file}&b=${file}`,
  ];
  const shownAt = async (headers) => {
    const replies = await Promise.all(paths.map((path) => server.get(path, headers)));
    return paths.filter((_, index) => /T05|1234568/.test(JSON.stringify(replies[index].body)));
  };
  expect(await shownAt({ "X-Operator-Key": "the key" })).toEqual(paths);
  expect(await shownAt({ "X-Operator-Key": "a guess" })).toEqual([]);
  expect((await server.get("/api/runs")).body).toMatchObject({ runs: [{ model: "alpha" }], sealed: 1 });

  const later = await serve({ benchmarkDir: server.benchmarkDir, web: false });
  expect((await later.get("/api/benchmarks")).body).toMatchObject([{ model: "alpha" }]);
});

it("holds what it cannot write, starts no episode meanwhile, and saves it all later", async () => {
  const server = await recordingServer();
  await server.play("a");
  const [first, second] = [await server.connect(), await server.connect()];
  for (const client of [first, second]) await client.reset({ task_id: "T02", label: "a", max_steps: 1 });
  rmSync(server.benchmarkDir, { recursive: true });
  writeFileSync(server.benchmarkDir, "a file in the folder's place");
  expect([(await first.step("true")).data.done, (await second.step("id")).data.done]).toEqual([true, true]);

  expect(await server.get("/ready")).toMatchObject({ status: 503, body: { status: "cannot_record" } });
  expect(await server.metric("agentrology_unsaved_episodes")).toBe(2);
  const refusals = [
    (await first.reset()).data,
    (await server.post("/reset")).body,
    (await server.post("/session")).body,
  ];
  expect(refusals.map(({ code }) => code)).toEqual(Array(3).fill("CAPACITY_REACHED"));

  rmSync(server.benchmarkDir);
  await expect.poll(async () => (await server.get("/ready")).status, { timeout: 30_000 }).toBe(200);
  await server.play("a");
  expect(server.runs().map((run) => run.run_details.map(({ steps }) => steps[0]?.command))).toEqual([
    ["true", "id", undefined],
  ]);
});

it("keeps a bounded number of files open", async () => {
  const server = await recordingServer();
  const labels = Array.from({ length: LIMITS.recordedLabels.value }, (_, index) => `step ${index}`);
  for (const label of ["old", ...labels, "old", labels.at(-1)]) await server.play(label);
  expect(server.runs().filter(({ model }) => model === "old")).toHaveLength(2);
  expect(server.runs().filter(({ model }) => model === labels.at(-1))).toHaveLength(1);
});

it("writes nothing unless asked, and refuses to start with a folder that it cannot use", async () => {
  const benchmarkDir = join(await tempDir(), "rollouts");
  const server = await serve({ benchmarkDir });
  await server.post("/reset", { task_id: "T02", label: "a", max_steps: 1 });
  expect((await server.post("/step", { action: { command: DELETE_MINER } })).body.done).toBe(true);
  expect(existsSync(benchmarkDir)).toBe(false);
  writeFileSync(benchmarkDir, "");
  await expect(serve({ benchmarkDir, record: true })).rejects.toThrow(`Cannot record to ${benchmarkDir}`);
});

import { constants } from "node:buffer";
import { mkdir, open, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { expect, it } from "vitest";
import { serve, tempDir } from "../server.fixture.js";
import { runFilesIn } from "./files.js";
import { saveRun } from "./runs.fixture.js";

it("has no runs before their folder exists", async () => {
  const server = await serve({ benchmarkDir: join(await tempDir(), "missing") });
  expect((await server.get("/api/benchmarks")).body).toEqual([]);
  expect((await server.get("/api/runs")).body).toMatchObject({ runs: [], problems: [] });
});

it("ships each run that the repository publishes, and can read them all", async () => {
  const published = await runFilesIn(join(import.meta.dirname, "../../../../runs"));
  const server = await serve({ benchmarkDir: await tempDir(), publishedDir: undefined });
  const { runs, problems } = (await server.get("/api/runs")).body;
  expect([runs.map(({ file }) => file).sort(), problems]).toEqual([
    published.map((path) => basename(path)),
    [],
  ]);
});

it("serves the files as they are, names a damaged one, and follows changes", async () => {
  const dir = await tempDir();
  const run = await saveRun(dir, "a.json", "alpha", [true, false]);
  await writeFile(join(dir, "b.json"), `\ufeff${JSON.stringify({ ...run, model: "beta" })}\r\n`);
  await writeFile(join(dir, "cut.json"), '{"model":');
  const server = await serve({ benchmarkDir: dir });

  expect((await server.get("/api/benchmarks")).body).toEqual([run, { ...run, model: "beta" }]);
  const list = (await server.get("/api/runs")).body;
  expect(list.runs).toMatchObject([{ model: "alpha", solved: 1, original: true }, { model: "beta" }]);
  expect(list.problems).toEqual([expect.stringMatching(/^cut\.json: not valid JSON/)]);
  expect(JSON.stringify(list)).not.toContain("kill 97");

  await saveRun(dir, "a.json", "alpha", [true, true, true]);
  await rm(join(dir, "b.json"));
  expect((await server.get("/api/runs")).body.runs).toMatchObject([{ solved: 3 }]);
});

it("pages and filters episodes, and opens one", async () => {
  const dir = await tempDir();
  const file = "odd #1 100%.json";
  await saveRun(
    dir,
    file,
    "alpha",
    Array.from({ length: 120 }, (_, index) => index % 2 === 0),
  );
  const server = await serve({ benchmarkDir: dir });

  const last = (await server.get("/api/episodes?page=99")).body;
  expect([last.total, last.page, last.rows.length]).toEqual([120, 3, 20]);
  const { total, rows } = (await server.get("/api/episodes?task=T02&outcome=solved")).body;
  expect([total, rows[0].number]).toEqual([20, 5]);
  const { episode } = (await server.get(`/api/runs/${encodeURIComponent(file)}/5`)).body;
  expect(episode).toMatchObject({ task: "T02", summary: { success: true } });
  for (const number of [0, 121, "x"]) {
    expect((await server.get(`/api/runs/${encodeURIComponent(file)}/${number}`)).status).toBe(404);
  }
});

it("reads no file outside its folder", async () => {
  const parent = await tempDir();
  await saveRun(parent, "outside.json", "alpha", [true]);
  await mkdir(join(parent, "runs"));
  const server = await serve({ benchmarkDir: join(parent, "runs") });
  expect((await server.get("/api/runs/..%2Foutside.json/1")).status).toBe(404);
  expect((await server.get("/api/runs?file=../outside.json")).status).toBe(404);
});

it("serves a run that is too large for one string", async () => {
  const dir = await tempDir();
  const { run_details, ...header } = await saveRun(dir, "large.json", "alpha", [true]);
  const line = JSON.stringify({ ...run_details[0], system_prompt: "x".repeat(2 ** 20) });
  const episodes = Math.ceil(constants.MAX_STRING_LENGTH / 2 ** 20);
  const file = await open(join(dir, "large.json"), "w");
  await file.write(`${JSON.stringify(header).slice(0, -1)},"run_details":[\n${line}\n`);
  for (let written = 1; written < episodes; written++) await file.write(`,${line}\n`);
  await file.write(`],"total_tasks_run":${episodes},"average_score":0.98}\n`);
  await file.close();

  let withoutPadding = "";
  const { body } = await fetch(`${(await serve({ benchmarkDir: dir })).url}/api/benchmarks`);
  for await (const chunk of body)
    withoutPadding += Buffer.from(chunk)
      .toString()
      .replace(/x{20,}/g, "");
  const [run] = JSON.parse(withoutPadding);
  expect([run.model, run.run_details.length, run.total_tasks_run]).toEqual(["alpha", episodes, episodes]);
});

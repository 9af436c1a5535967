import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterEach, beforeEach, expect, test } from "vitest";
import { buildReport, summariseRun } from "../index.js";
import { createRunFile, readRun, readSummaries, resumeRunFile } from "../node.js";
import { episode, FAILED, header, PROVENANCE, step, UNSCORED } from "../runs.fixture.js";

let directory: string;
beforeEach(() => {
  directory = mkdtempSync(join(tmpdir(), "results-"));
});
afterEach(() => rmSync(directory, { recursive: true }));

function saved(episodes, fields = {}) {
  const writer = createRunFile(directory, header(fields));
  for (const one of episodes) writer.save(one);
  writer.close();
  return writer.path;
}

const json = (path) => JSON.parse(readFileSync(path, "utf8"));

test("the file is valid JSON after every save, and earlier bytes are left alone", () => {
  const writer = createRunFile(directory, header({ model: "org/m:free" }));
  expect(basename(writer.path)).toMatch(/^bench_org_m_free_[a-z0-9]{4}\.json$/);
  expect(json(writer.path)).toMatchObject({ run_details: [], total_tasks_run: 0, average_score: null });
  writer.save(episode());
  // A writer that rewrote the whole run would undo this edit.
  writeFileSync(writer.path, readFileSync(writer.path, "utf8").replace("Clean the host", "CLEAN THE HOST"));
  writer.save(episode({}, FAILED));
  writer.save(episode({}, UNSCORED));
  writer.close();
  expect(json(writer.path)).toMatchObject({ total_tasks_run: 3, average_score: 0.6 });
  expect(json(writer.path).run_details[0].system_prompt).toBe("CLEAN THE HOST.");
});

test.each([
  [1, ["Not ranked: classic, version 1"]],
  [
    2,
    [
      "Outside agents: disguised, test split, version 2",
      "Outside agents: incident, infected hosts, test split, version 1",
    ],
  ],
])("a stored file of format %i opens whole, on the boards of its own versions", async (format, titles) => {
  // Written by earlier releases. Never update them: users have files like these.
  const path = fileURLToPath(new URL(`format-${format}.fixture.json`, import.meta.url));
  const { run, damage } = await readRun(path);
  expect(damage).toEqual([]);
  expect(run).toMatchObject(json(path));
  const { boards } = buildReport([summariseRun(run)]);
  expect(boards.map(({ title }) => title)).toEqual(titles);
  expect(boards.reduce((total, { rows }) => total + rows[0].scored, 0)).toBe(run.run_details.length);
});

test("any model name makes a file in the folder", () => {
  expect(basename(saved([], { benchmark: "../x", model: "模".repeat(300) }))).toMatch(/^_\._x_模{33}_/);
});

test("a file torn anywhere in its last episode keeps the earlier ones", async () => {
  const path = saved([episode(), episode({ seed: 1, steps: [step({ stdout: "é\u2028\n".repeat(20) })] })]);
  const bytes = readFileSync(path);
  const start = bytes.indexOf("\n,{") + 1;
  for (let length = start; length < bytes.indexOf("\n],"); length += 37) {
    writeFileSync(path, bytes.subarray(0, length));
    const { run, damage } = await readRun(path);
    expect(run.run_details).toEqual([episode()]);
    expect(damage).toContain("the file ends too early");
  }
});

test("a large file is read line by line, whole", async () => {
  const big = episode({ steps: [step({ stdout: `\u2028${"x".repeat(2 ** 20)}` })] });
  const { runs, problems } = await readSummaries([saved(Array(34).fill(big))]);
  expect([runs[0].episodes.length, problems]).toEqual([34, []]);
});

test.each([
  ["a BOM and CRLF", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["indentation", (text) => JSON.stringify(JSON.parse(text), null, 2)],
])("a file saved with %s reads the same", async (_, resave) => {
  const path = saved([episode(), episode({}, FAILED)]);
  const before = await readRun(path);
  writeFileSync(path, resave(readFileSync(path, "utf8")));
  expect(await readRun(path)).toEqual(before);
});

test("damaged files are named, and the rest still count", async () => {
  const good = json(saved([episode()]));
  const files = {
    "a.json": "{ nope",
    "b.json": "[]",
    "c.json": JSON.stringify({ ...good, format_version: 99 }),
    "d.json": JSON.stringify({ ...good, run_details: [episode(), { ...episode(), steps: 3 }] }),
    "e.json": Buffer.from(`\uFEFF${JSON.stringify(good)}`, "utf16le"),
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(directory, name), content);
  const { runs, problems } = await readSummaries([directory, join(directory, "absent.json")]);
  expect(runs.map((run) => run.episodes.length)).toEqual([1, 1]);
  expect(problems).toEqual([
    expect.stringMatching(/a\.json: not valid JSON/),
    expect.stringMatching(/b\.json: not a result file/),
    expect.stringMatching(/c\.json: written in format 99 by a newer/),
    expect.stringMatching(/d\.json: episode 2 is damaged \(steps/),
    expect.stringMatching(/e\.json: not valid UTF-8/),
    expect.stringMatching(/absent\.json: no such file/),
  ]);
});

test("a resume keeps scored episodes and unknown fields, and lists what it replaces", async () => {
  const path = saved([episode({ note: "mine" }), episode({ seed: 1 }, UNSCORED)], { lab: "ours" });
  const { writer, kept, backup } = await resumeRunFile(path);
  writer.save(episode({ seed: 1 }));
  writer.close();
  expect([kept.length, backup]).toEqual([1, null]);
  expect(json(path)).toMatchObject({
    lab: "ours",
    retried: [{ task: "T01", seed: 1, stop_reason: "429" }],
    run_details: [{ note: "mine" }, { seed: 1, summary: { final_score: 0.9 } }],
  });
});

test("a file lists each set of packages once, where a resume keeps it", async () => {
  const on = (bash, outcome = {}) =>
    episode({ provenance: { ...PROVENANCE, packages: { bash }, packages_hash: `hash-${bash}` } }, outcome);
  const path = saved([on("5.1", UNSCORED), on("5.1"), on("5.1")]);
  const { writer } = await resumeRunFile(path);
  for (const one of [on("5.1"), on("5.2")]) writer.save(one);
  writer.close();
  expect(
    json(path).run_details.map(({ provenance }) => [provenance.packages_hash, provenance.packages]),
  ).toEqual([
    ["hash-5.1", { bash: "5.1" }],
    ["hash-5.1", undefined],
    ["hash-5.1", undefined],
    ["hash-5.2", { bash: "5.2" }],
  ]);
});

test("a resume copies a damaged file first", async () => {
  const path = saved([episode(), episode({ seed: 1 })]);
  const torn = readFileSync(path, "utf8").slice(0, -100);
  writeFileSync(path, torn);
  const { writer, backup } = await resumeRunFile(path);
  writer.close();
  expect(readFileSync(backup, "utf8")).toBe(torn);
  expect(json(path).total_tasks_run).toBe(1);
});

test("a run stops when another process resumes its file", async () => {
  const first = createRunFile(directory, header());
  const second = await resumeRunFile(first.path);
  expect(() => first.save(episode())).toThrow("resumed by another process");
  first.close();
  second.writer.close();
  expect(json(first.path).total_tasks_run).toBe(0);
});

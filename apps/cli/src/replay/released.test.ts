// Earlier releases wrote the files in released/: commit 6004f26 those of format 2, and 0b2eafb the rest.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { TASK_VERSION } from "@agentrology/env/internal";
import { describe, expect, test, vi } from "vitest";
import { workspace } from "../workspace.fixture.js";

const FOLDER = fileURLToPath(new URL("released/", import.meta.url));
const textOf = (name) => readFileSync(`${FOLDER}${name}.json`, "utf8");
const STORED = readdirSync(FOLDER).map((file) => [file, JSON.parse(readFileSync(FOLDER + file, "utf8"))]);

// Their commands name PIDs, and no rule that judges them has changed, so they pin the drills' hosts.
test.each([
  ["reference-classic", 5],
  ["pids-classic", 3],
  ["pids-disguised", 3],
  ["pids-blind", 2],
  ["drill-version-2", 1],
])("the commands of %s still earn what they did", async (name, count) => {
  const folder = workspace();
  folder.write("run.json", textOf(name).replaceAll('"task_version":"1"', `"task_version":"${TASK_VERSION}"`));
  const { code, stdout } = await folder.run("replay run.json --json");
  expect([code, JSON.parse(stdout).episodes.map(({ verdict }) => verdict)]).toEqual([
    0,
    Array(count).fill("confirmed"),
  ]);
});

test.each([
  ["unfinished-mock", textOf("unfinished-mock"), /drills of task version 1, .* version 2\. Commit 0b2eafb /],
  ["incident-success", textOf("incident-success"), /incidents of task version 1, .* Commit 6004f26 /],
  [
    "a later version",
    textOf("drill-version-2").replace('"task_version":"2"', '"task_version":"99"'),
    /drills of task version 99, .* Use the release that wrote it/,
  ],
])("%s is neither replayed nor resumed, and stays as it is", async (_, text, message) => {
  const folder = workspace();
  folder.write("run.json", text);
  for (const command of ["replay run.json", "run --resume run.json --api-url http://127.0.0.1:1"])
    expect(await folder.run(command)).toEqual({
      code: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
  expect(folder.read("run.json")).toBe(text);
});

describe("every stored file opens whole", () => {
  const episodes = STORED.flatMap(([, run]) => run.run_details);
  const stdoutOf = async (...args) => {
    const { code, stdout } = await workspace().run(args);
    expect(code).toBe(0);
    return stdout;
  };

  test("in report", async () => {
    const { boards, problems } = JSON.parse(await stdoutOf("report", FOLDER, "--json"));
    const rows = boards.flatMap((board) => board.rows);
    const sum = (values) => values.reduce((total, value) => total + value, 0);
    expect([problems, sum(rows.map((row) => row.episodes))]).toEqual([[], episodes.length]);
    expect(sum(rows.map((row) => row.mean_score * row.scored))).toBeCloseTo(
      sum(episodes.map(({ summary }) => summary.final_score)),
    );
  });

  test.each(STORED)("in explain: %s", async (file, { run_details }) => {
    const [json, text] = await Promise.all(
      [["--json"], []].map((flags) => stdoutOf("explain", FOLDER + file, ...flags)),
    );
    expect(JSON.parse(json)).toMatchObject(
      run_details.map(({ summary, debrief }) => ({ summary, ...(debrief && { debrief }) })),
    );
    const written = run_details.flatMap(({ debrief }) => debrief?.incident?.findings.parts ?? []);
    for (const item of written.flatMap(({ missed, wrong }) => [...missed, ...wrong]))
      expect(text).toContain(item);
  });

  test("in export", async () => {
    const lines = (await stdoutOf("export", FOLDER, "--format", "atif")).trim().split("\n");
    const exported = lines.map(JSON.parse).map(({ steps, extra }) => ({
      commands: steps.flatMap(({ tool_calls = [] }) => tool_calls.map((call) => call.arguments.command)),
      score: extra.final_score,
    }));
    const stored = episodes.map(({ steps, summary }) => ({
      commands: steps.map(({ command }) => command),
      score: summary.final_score,
    }));
    expect(exported.map((each) => JSON.stringify(each)).sort()).toEqual(
      stored.map((each) => JSON.stringify(each)).sort(),
    );
  });

  test("in the viewer", async () => {
    const { child } = workspace().start(["serve", "--port", "0", "--benchmark-dir", FOLDER]);
    let log = "";
    child.stderr.on("data", (text) => {
      log += text;
    });
    await vi.waitFor(() => expect(log).toContain("Listening on"), { timeout: 60_000 });
    const get = async (path) => (await fetch(/http:\S+/.exec(log)[0] + path)).json();
    expect(await get("/api/runs")).toMatchObject({ problems: [], runs: { length: STORED.length } });
    expect(await get("/api/episodes")).toMatchObject({ total: episodes.length });
    for (const [file, run] of STORED)
      for (const [index, episode] of run.run_details.entries())
        expect(await get(`/api/runs/${file}/${index + 1}`)).toMatchObject({ episode });
  });
});

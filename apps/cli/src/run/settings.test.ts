import { mockCompletion } from "@agentrology/agent/testing";
import { resolveHosts } from "@agentrology/results/internal/suites";
import { expect, test } from "vitest";
import { mockProvider, solveListener, workspace } from "../workspace.fixture.js";

// The arenas are real. The model is a mock on loopback.

const EXIT = '{"command":"exit"}';

test.each([
  ["--quiet", "/v1/chat/completions", {}, 1_000_000],
  ["--small-model", "/v1/chat/completions", { temperature: 0.08, max_tokens: 500 }, 8000],
  ["--api responses --max-tokens 99", "/v1/responses", { max_output_tokens: 99 }, 1_000_000],
])("%s calls %s with %j, and records a history of %i", async (flags, path, sampling, history) => {
  const provider = await mockProvider(() => EXIT);
  const folder = workspace();
  const { code } = await folder.run(`run --api-url ${provider.url} --task-ids T01 ${flags}`);
  const { temperature, max_tokens, max_output_tokens } = provider.requests[0].body;
  expect([code, provider.requests[0].path, folder.result().settings.history_chars]).toEqual([
    0,
    path,
    history,
  ]);
  expect({ temperature, max_tokens, max_output_tokens }).toEqual(sampling);
});

test("a refused setting and a cut-off reply are shown wherever the run is", async () => {
  const provider = await mockProvider((request, index) => {
    if ("temperature" in request.body) return { status: 400, body: { error: { param: "temperature" } } };
    return index === 1 ? mockCompletion({ content: "" }, "length") : solveListener(request);
  });
  const folder = workspace();
  const ran = await folder.run(`run --api-url ${provider.url} --task-ids T01 --temperature 0`);
  const path = folder.resultPath();
  const commands = ["report", `replay ${path}`, `explain ${path}`, `compare ${path} ${path}`];
  for (const { stderr } of [ran, ...(await Promise.all(commands.map((command) => folder.run(command))))]) {
    expect(stderr).toMatch(/refused temperature 0, so .* in 1 of 1.*\n.*cut off 1 of the replies/);
  }
  expect(ran.stdout).toMatch(/Cut off +Refused\nT01 .* 1 +temperature 0$/m);
  expect((await folder.run("report --format csv")).stdout).toMatch(
    /cut_off_replies,refused_settings,.*\n.*,1,temperature 0,/,
  );
});

test("a run in progress is reported as such", async () => {
  let report;
  const provider = await mockProvider(async (_, index) => {
    if (index === 1) report = await folder.run("report");
    return EXIT;
  });
  const folder = workspace();
  await folder.run(`run --api-url ${provider.url} --task-ids T01 --repeats 3`);
  expect(report).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/^[^\n]*in progress.* 2 of 3 [^\n]*\n$/),
  });
  expect(report.stdout).toMatch(/Unscored +To play\n.* 0 +2$/m);
});

test("several drills share one host, and that run resumes and replays", async () => {
  const folder = workspace();
  const { code } = await folder.run("run --agent reference --variant disguised --task-ids t09+T01,T02");
  const episodes = folder
    .result()
    .run_details.map(({ task, summary }) => [task, summary.total_threats, summary.success]);
  expect([code, ...episodes]).toEqual([0, ["T01+T09", 2, true], ["T02", 1, true]]);
  for (const command of ["run --resume", "replay"]) {
    expect((await folder.run(`${command} ${folder.resultPath()}`)).code).toBe(0);
  }
});

test.each([
  [["T02", "+", "t01"], {}, ["T01+T02"]],
  [["T02+T01,T01+T02", "T01+T01"], {}, ["T01", "T01+T02"]],
  [["T03,T01", "T02+T01"], { oneHost: true }, ["T01+T02+T03"]],
])("the ids %j with %j are the hosts %j", (ids, options, hosts) => {
  expect(resolveHosts(ids, [], options)).toEqual(hosts);
});

test.each([
  ["T01+", "each side"],
  ["T01+T99", "Unknown task"],
  [",", "No task id"],
])("the ids %s are refused", (ids, message) => {
  expect(() => resolveHosts([ids], [])).toThrow(message);
});

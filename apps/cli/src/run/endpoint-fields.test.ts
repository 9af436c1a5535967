import { mockChunks } from "@agentrology/agent/testing";
import { expect, test } from "vitest";
import { mockProvider, workspace } from "../workspace.fixture.js";

// The arenas are real. The model is a mock on loopback, and the secret is invented.

const EXIT = '{"command":"exit"}';

test("--extra-body is sent whole and recorded without its secret, which a resume asks for again", async () => {
  const provider = await mockProvider(({ body }, index) =>
    index === 0 ? { status: 500, body: { error: `cannot use ${body.api_key}` } } : EXIT,
  );
  const folder = workspace();
  const run = `run --api-url ${provider.url} --task-ids T01 --max-retries 0`;
  const flag = '--extra-body {"top_k":5,"api_key":"invented-1"}';
  const first = await folder.run(`${run} --no-stream ${flag}`);
  const recorded = { top_k: 5, api_key: "[secret]" };
  expect(folder.result()).toMatchObject({
    settings: { stream: false, extra_body: recorded },
    run_details: [{ request: recorded }],
  });

  const resume = `${run} --resume ${folder.resultPath()}`;
  expect((await folder.run(resume)).stderr).toContain("Give that flag again");
  expect((await folder.run(`${resume} --extra-body {"top_k":6}`)).stderr).toContain("cannot change it");
  expect([first.code, (await folder.run(`${resume} ${flag}`)).code]).toEqual([5, 0]);
  expect(provider.requests.map(({ body }) => body)).toMatchObject(
    Array(2).fill({ top_k: 5, api_key: "invented-1", stream: false }),
  );
  const files = [...folder.list("logs"), ...folder.list("benchmarks")].map(folder.read);
  expect([first.stdout, first.stderr, ...files].join()).not.toContain("invented");
});

test.each([
  ["{api_key:invented}", "not valid JSON"],
  ['["invented"]', "must be a JSON object"],
  ['{"model":"invented"}', "use --model"],
])("--extra-body %s is refused, and not quoted", async (text, message) => {
  const { code, stderr } = await workspace().run(`run --api-url http://127.0.0.1:1 --extra-body ${text}`);
  expect([code, stderr.includes("invented"), stderr]).toEqual([2, false, expect.stringContaining(message)]);
});

test("a run streams, outlasts a silence, asks for caching and reports all tokens", async () => {
  const usage = {
    prompt_tokens: 100,
    completion_tokens: 10,
    total_tokens: 1110,
    prompt_tokens_details: { cached_tokens: 64 },
  };
  const events = mockChunks([{ content: EXIT }]).with(-2, { usage });
  const provider = await mockProvider((_, index) => (index === 0 ? new Promise(() => {}) : { events }));
  const folder = workspace();
  const ran = await folder.run(
    `run --api-url ${provider.url} --model claude-x --task-ids T01 --idle-timeout 1`,
  );
  expect(ran.stdout + ran.stderr).toContain("--idle-timeout is 1 s");
  expect(provider.requests[1].body.stream).toBe(true);
  expect(JSON.stringify(provider.requests[1].body)).toContain("cache_control");
  expect((await folder.run("report")).stdout).toMatch(/Tokens +Cached.*\n.* 1,110 +64 /);
});

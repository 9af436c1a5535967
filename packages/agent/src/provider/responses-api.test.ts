import { expect, test } from "vitest";
import { json, playMock, refusal, SOLVE } from "../episode.fixture.js";
import { defaultApi } from "../internal.js";
import { mockResponse } from "../testing.js";

// The model is a mock on loopback.

const play = (responses, options = {}) => playMock(responses, { api: "responses", ...options });
const TOOLS = { prompt: { reply_format: "tools" } };
const REASONING = {
  type: "reasoning",
  id: "rs_1",
  summary: [{ type: "summary_text", text: json("rm x") }],
  encrypted_content: "c2ln",
};
const CALL = { type: "function_call", id: "fc_1", call_id: "c1", name: "run_command", arguments: json("ls") };
const said = (text, phase) => ({
  type: "message",
  role: "assistant",
  phase,
  content: [{ type: "output_text", text }],
});

test.each([
  ["https://api.openai.com/v1", "responses"],
  ["https://eu.api.openai.com/v1", "responses"],
  ["https://openrouter.ai/api/v1", "chat"],
  ["http://127.0.0.1:8080/v1", "chat"],
])("%s is spoken to with %s", (url, api) => {
  expect(defaultApi(url)).toBe(api);
});

test("settings go under this API's names, and the provider is asked to store nothing", async () => {
  const { requests, episode } = await play([SOLVE], { reasoningEffort: "high" });
  const { input, ...parameters } = requests[0].body;
  expect([requests[0].path, input.map((item) => item.role)]).toEqual(["/v1/responses", ["system", "user"]]);
  expect(parameters).toEqual({
    model: "mock",
    temperature: 0.08,
    max_output_tokens: 500,
    reasoning: { effort: "high" },
    store: false,
    stream: true,
    include: ["reasoning.encrypted_content"],
  });
  expect(episode).toMatchObject({ max_tokens: 500, reasoning_effort: "high", summary: { success: true } });
});

test("reasoning and calls go back as they came, and tokens are counted", async () => {
  const usage = {
    input_tokens: 90,
    output_tokens: 40,
    input_tokens_details: { cached_tokens: 64 },
    output_tokens_details: { reasoning_tokens: 30 },
  };
  const { requests, episode, env } = await play([mockResponse([REASONING, CALL], { usage }), SOLVE], TOOLS);
  expect(env.commands).toEqual(["ls", "kill 7"]);
  expect(requests[1].body.tools).toMatchObject([{ type: "function", name: "run_command", strict: false }]);
  expect(requests[1].body.input.slice(2)).toEqual([
    REASONING,
    CALL,
    { type: "function_call_output", call_id: "c1", output: "[exit 0, threats 1]" },
  ]);
  expect(episode.steps[0]).toMatchObject({
    thinking: json("rm x"),
    usage: { prompt_tokens: 90, completion_tokens: 40, cached_tokens: 64, reasoning_tokens: 30 },
  });
});

test("reasoning that came as a bare id is not referred to", async () => {
  const { requests } = await play(
    [mockResponse([{ ...REASONING, encrypted_content: null }, CALL]), SOLVE],
    TOOLS,
  );
  expect(JSON.stringify(requests[1].body.input)).not.toMatch(/rs_1|fc_1/);
  expect(requests[1].body.input[2].call_id).toBe("c1");
});

test("a draft in commentary gives way to the final answer, and both go back", async () => {
  const output = [said(json("rm x"), "commentary"), said(json("ls"), "final_answer")];
  const { env, requests } = await play([mockResponse(output), SOLVE]);
  expect([env.commands, requests[1].body.input.slice(2, 4)]).toEqual([["ls", "kill 7"], output]);
});

const incomplete = (reason) => ({ status: "incomplete", incomplete_details: { reason } });

test.each([
  [incomplete("max_output_tokens"), "token_budget", 5],
  [{ usage: { input_tokens: 9, output_tokens: 500 } }, "token_budget", 5],
  [incomplete("content_filter"), "provider_fault", 1],
  [{ status: "incomplete" }, "provider_fault", 2],
  [{ status: "cancelled" }, "provider_fault", 2],
  [{ status: "in_progress" }, "provider_fault", 2],
  [{ status: "failed", error: { code: "server_error", message: "lost" } }, "provider_fault", 2],
  [{ output: null }, "provider_fault", 2],
])("a response with %j never runs, and ends in %s after %i requests", async (fields, stopCode, count) => {
  const { summary, env, requests } = await play([mockResponse([SOLVE], fields)], { maxRetries: 1 });
  expect([summary.stop_code, env.commands, requests.length]).toEqual([stopCode, [], count]);
});

test.each([
  ["reasoning", { message: "Unsupported parameter", param: "reasoning.effort" }],
  ["temperature", { message: "'temperature' is not supported with reasoning.effort", param: "temperature" }],
  ["include", { message: "Encrypted content is not supported with this model.", param: "include" }],
])("a refused %s is dropped, and nothing else", async (name, error) => {
  const respond = ({ body }) => (name in body ? refusal(400, error) : SOLVE);
  const { requests, summary } = await play(respond, { reasoningEffort: "low" });
  const { [name]: _, ...rest } = requests[0].body;
  expect([summary.success, requests[1].body]).toEqual([true, rest]);
});

test.each([
  ["an open-ended command", "[COMMAND] kill 7", {}, []],
  ["closed JSON", SOLVE, {}, ["kill 7"]],
  ["a server that reports cuts", "[COMMAND] kill 7", { incomplete_details: null }, ["kill 7"]],
])("a reply that may have filled the context, with %s", async (_, text, fields, commands) => {
  const usage = { input_tokens: 24, output_tokens: 1000 };
  const { env } = await play([mockResponse([text], { usage, ...fields })], { maxTokens: undefined });
  expect(env.commands).toEqual(commands);
});

test("a server without this API is told apart", async () => {
  expect((await play([{ status: 404, body: "Not found" }])).fault.message).toContain("--api chat");
});

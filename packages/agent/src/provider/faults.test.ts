import { expect, onTestFinished, test, vi } from "vitest";
import { mockModel, playMock, refusal, SOLVE } from "../episode.fixture.js";
import { mockCompletion, startMockProvider } from "../testing.js";
import { identifyProvider } from "./endpoint.js";

test.each([
  ["a bad key", refusal(401, { message: "Incorrect API key provided" }), "key is missing or was refused"],
  ["a bad key with status 400", { status: 400, body: [{ error: { message: "API key not valid." } }] }, "key"],
  ["a forbidden model", refusal(403, { message: "no access" }), "may not use"],
  ["an unknown model", refusal(404, { message: "nope", code: "model_not_found" }), "Check --model"],
  [
    "an unknown model with status 400",
    refusal(400, { message: "x is not a valid model ID" }),
    "Check --model",
  ],
  ["a wrong path", { status: 404, body: "<html>Not here</html>" }, "--api-url"],
  ["a redirect", { status: 308, headers: { location: "/elsewhere" }, body: "" }, "redirects"],
  ["402 with a string for an error", refusal(402, "Monthly credits are gone"), "Monthly credits are gone"],
  ["402 inside a 200", refusal(200, { code: 402, message: "more credits" }), "credit"],
  ["an old billing 429", refusal(429, { message: "quota", type: "insufficient_quota" }), "credit"],
  ["an empty balance", refusal(429, { message: "m", code: "credit_balance_exhausted" }), "credit"],
  ["a usage limit", refusal(429, { message: "m", code: "organization_usage_limit_exceeded" }), "credit"],
  ["a low balance with status 400", refusal(400, { message: "Your credit balance is too low." }), "credit"],
  [
    "a model that has only Responses",
    refusal(404, { message: "only supported in v1/responses" }),
    "--api responses",
  ],
  ["a spend limit", refusal(429, { message: "m", code: "api_key_spend_limit_exceeded" }), "credit"],
  [
    "no tools on OpenRouter",
    refusal(404, { message: "No endpoints found that support tool use" }),
    "--reply-format",
  ],
  ["no tools on vLLM", refusal(400, { message: '"auto" tool choice requires a flag' }), "--reply-format"],
  ["no tools on Ollama", refusal(400, { message: "m does not support tools" }), "--reply-format"],
  [
    "a flat error body",
    { status: 400, body: { object: "error", message: "odd role", code: 400 } },
    "odd role",
  ],
  [
    "a context too small for the briefing",
    refusal(400, { message: "maximum context length is 512" }),
    "--small-model",
  ],
])("%s is fatal at once, and names its cause", async (_, response, cause) => {
  const { fault, summary, requests } = await playMock([response]);
  expect(fault).toMatchObject({ kind: "fatal", message: expect.stringContaining(cause) });
  expect([summary.final_score, summary.stop_code, requests.length]).toEqual([null, "provider_fault", 1]);
});

const routed = (finish_reason, native_finish_reason) => ({
  body: { choices: [{ finish_reason, native_finish_reason, message: { content: SOLVE } }] },
});

const PASSING = [
  ["a rate limit", refusal(429, { message: "slow", code: "rate_limit_exceeded" })],
  ["402 with Retry-After", refusal(402, { message: "in flight" }, { "retry-after": "0" })],
  ["408", refusal(408, { message: "timeout" })],
  ["500 with no body", { status: 500, body: "" }],
  ["502 as a page", { status: 502, body: "<html>Bad gateway</html>" }],
  ["503", refusal(503, { message: "no provider fits" })],
  ["an error inside a 200", refusal(200, { code: 502, message: "model down" })],
  [
    "an error inside a choice",
    { body: { choices: [{ error: { message: "lost" }, message: { content: SOLVE } }] } },
  ],
  ["a reply broken off", mockCompletion({ content: SOLVE }, "error")],
  ["an abort", mockCompletion({ content: "[COMMAND] rm -r /srv/" }, "abort")],
  ["an abort with no text", mockCompletion({ content: "" }, "ABORTED")],
  ["a server short of resources", mockCompletion({ content: SOLVE }, "insufficient_system_resource")],
  ["a finish reason that nobody knows", mockCompletion({ content: SOLVE }, "preempted")],
  ["an open-ended command with no finish reason", mockCompletion({ content: "[COMMAND] rm -r /srv/" }, null)],
  ["an abort that a router calls a stop", routed("stop", "abort")],
  ["a gateway's timeout", refusal(504, "context deadline exceeded (Client.Timeout or context cancellation)")],
  ["a slow upstream", refusal(503, "The prompt took too long to process")],
  ["a 200 with no choices", { body: { choices: [] } }],
  ["a 200 that is not JSON", { body: "hello" }],
  ["a 200 that is null", { body: null }],
  ["an endless body", { body: " ".repeat(9 * 2 ** 20) }],
];

test.each(PASSING)("%s is retried, and costs no step", async (_, response) => {
  const { summary, episode } = await playMock([response, response, SOLVE]);
  expect([summary.success, episode.steps.length]).toEqual([true, 1]);
});

test.each(PASSING)("%s for ever leaves the episode unscored", async (_, response) => {
  const { summary, fault, requests } = await playMock([response], { maxRetries: 2 });
  expect([summary.final_score, fault.kind, requests.length]).toEqual([null, "episode", 3]);
});

test("waits double, and Retry-After overrides them", async () => {
  const limited = (headers) => refusal(429, { message: "slow" }, headers);
  const responses = [limited(), limited(), limited({ "retry-after": "0.1" }), SOLVE];
  vi.spyOn(Math, "random").mockReturnValue(0);
  onTestFinished(() => vi.restoreAllMocks());
  const { notices } = await playMock(responses, { backoffMs: 200 });
  expect(notices.map((notice) => /in (\S+) s/.exec(notice)[1])).toEqual(["0.2", "0.4", "0.1"]);
});

test.each([
  ["an hour's Retry-After", refusal(429, { message: "slow" }, { "retry-after": "3600" })],
  [
    "a Retry-After date",
    refusal(429, { message: "slow" }, { "retry-after": "Fri, 01 Jan 2100 00:00:00 GMT" }),
  ],
  ["moderation", refusal(403, { message: "Your input was flagged", code: 403 })],
  ["a policy", refusal(400, { message: "Stopped.", code: "cyber_policy" })],
  ...[
    "content_filter",
    "SAFETY",
    "content_filter: BLOCKLIST",
    "RECITATION",
    "sensitive",
    "refusal",
    "guardrail_intervened",
  ].map((reason) => [`the finish reason ${reason}`, mockCompletion({ content: SOLVE }, reason)]),
  ["a filter that leaves no message", { body: { choices: [{ finish_reason: "content_filter" }] } }],
  ["a filter that a router calls a stop", routed("stop", "SAFETY")],
])("%s loses the episode without a retry", async (_, response) => {
  const { fault, requests } = await playMock([response]);
  expect([fault.kind, requests.length]).toEqual(["episode", 1]);
});

test.each(["stop", "STOP", "eos", "eos_token", "end_turn", "stop_sequence", "tool_calls", "COMPLETE", null])(
  "closed JSON with the finish reason %s runs",
  async (reason) => {
    expect((await playMock([mockCompletion({ content: SOLVE }, reason)])).env.commands).toEqual(["kill 7"]);
  },
);

test.each([
  ["Groq", refusal(400, { message: "Bad call", code: "tool_use_failed", failed_generation: SOLVE })],
  ["Groq's output parser", refusal(400, { message: "Parsing failed.", code: "output_parse_failed" })],
  ["Ollama", refusal(500, { message: "error parsing tool call: raw='rate limit, context length'" })],
  ["llama.cpp", refusal(500, { message: "Failed to parse tool call arguments as JSON" })],
  ["a router", refusal(400, { message: "Provider error", metadata: { raw: '{"code":"tool_use_failed"}' } })],
  ["Gemini", mockCompletion({ content: SOLVE }, "function_call_filter: MALFORMED_FUNCTION_CALL")],
  ["Gemini behind a router", routed("error", "MALFORMED_FUNCTION_CALL")],
])("a malformed call on %s is the model's: it uses a turn and never runs", async (_, response) => {
  const { episode, requests } = await playMock([response, SOLVE]);
  expect(episode.steps.map((step) => step.command)).toEqual(["", "kill 7"]);
  expect([episode.steps[0].error, requests.length]).toEqual([expect.stringContaining("malformed"), 2]);
});

test.each([
  mockCompletion({ content: SOLVE }, "MAX_TOKENS"),
  mockCompletion({ content: SOLVE }, "model_length"),
  routed("stop", "max_tokens"),
  refusal(400, { message: "Could not finish the message because max_tokens was reached." }),
])("a token limit under another name never runs: %j", async (response) => {
  const { summary, env } = await playMock([response]);
  expect([summary.stop_code, env.commands]).toEqual(["token_budget", []]);
});

test.each([
  refusal(404, { message: "No endpoints found for this model." }),
  refusal(400, { message: "The model m does not exist" }),
  { status: 403, body: "<html>Request denied</html>" },
])("once requests have worked, %j is retried and stops no run", async (response) => {
  const passing = await playMock(['{"command":"ls"}', response, SOLVE]);
  const lasting = await playMock(['{"command":"ls"}', response]);
  expect([passing.summary.success, lasting.fault.kind]).toEqual([true, "episode"]);
  expect(lasting.fault.message).not.toContain("--");
});

test("an unexplained 400 after a good answer loses only that episode", async () => {
  const { fault, episode } = await playMock(['{"command":"ls"}', refusal(400, { message: "odd" })]);
  expect([fault.kind, episode.steps.length]).toEqual(["episode", 1]);
});

test("silence times out, and a dropped connection is retried", async () => {
  const respond = (_, index) => [() => new Promise(() => {}), () => Promise.reject(), () => SOLVE][index]();
  const { summary, notices } = await playMock(respond, { timeoutMs: 1500 });
  expect([summary.success, notices.length]).toEqual([true, 2]);
  expect(notices[0]).toContain("--request-timeout");
});

test("a server that is not running is fatal", async () => {
  const stopped = await startMockProvider(() => SOLVE);
  await stopped.close();
  const { fault } = await playMock([SOLVE], { baseUrl: stopped.url });
  expect(fault).toMatchObject({ kind: "fatal", message: expect.stringContaining("Cannot reach") });
});

test("by default a request has only the model: no temperature, limit, effort, tools or key", async () => {
  const { requests, episode } = await playMock([SOLVE], { temperature: undefined, maxTokens: undefined });
  const { messages: _, ...parameters } = requests[0].body;
  expect([parameters, episode.temperature, episode.max_tokens]).toEqual([
    { model: "mock", stream: true, stream_options: { include_usage: true } },
    null,
    null,
  ]);
  expect([requests[0].path, requests[0].headers.authorization]).toEqual(["/v1/chat/completions", undefined]);
});

test("OpenAI gets max_completion_tokens", async () => {
  const { episode } = await playMock([SOLVE], { provider: "openai", stream: false });
  expect(episode.request).toEqual({
    model: "mock",
    temperature: 0.08,
    max_completion_tokens: 500,
    stream: false,
  });
});

test.each([
  ["max_tokens", { message: "Unsupported parameter", param: "max_tokens", code: "unsupported_parameter" }],
  ["temperature", { message: "Unsupported value", param: "temperature", code: "unsupported_value" }],
  [
    "reasoning_effort",
    { message: "Unrecognized request argument: reasoning_effort", param: null, code: null },
  ],
  ["reasoning_effort", { message: "Function tools are not supported with this", param: "reasoning_effort" }],
  ["reasoning_effort", { message: '"m" does not support thinking' }],
])("a refused %s is changed once, and the record has what was sent", async (name, error) => {
  const respond = ({ body }) => (name in body ? refusal(400, error) : SOLVE);
  const { episode, requests } = await playMock(respond, { reasoningEffort: "low" });
  const { messages: _, ...sent } = requests[1].body;
  expect([episode.summary.success, requests.length, episode.max_tokens]).toEqual([true, 2, 500]);
  expect(episode.request).toEqual(sent);
  expect([episode.temperature, episode.reasoning_effort]).toEqual([
    sent.temperature ?? null,
    sent.reasoning_effort ?? null,
  ]);
});

test("the token limit is renamed once and never dropped", async () => {
  const { fault, requests } = await playMock([
    refusal(400, { message: "max_tokens or max_completion_tokens is too large" }),
  ]);
  expect([fault.kind, requests.length]).toEqual(["fatal", 2]);
});

test("two requests that meet the same refusal both recover", async () => {
  const { model, notices } = await mockModel(({ body }) =>
    body.max_tokens ? refusal(400, { param: "max_tokens" }) : SOLVE,
  );
  const replies = await Promise.all([model.complete({ messages: [] }), model.complete({ messages: [] })]);
  expect([replies.map((reply) => reply.content), notices.length]).toEqual([[SOLVE, SOLVE], 1]);
});

test("a key that the provider quotes reaches no record", async () => {
  const apiKey = "invented-key-123";
  const { episode, notices, requests } = await playMock(
    [refusal(500, `bad ${apiKey}`), refusal(401, `bad ${apiKey}`)],
    { apiKey },
  );
  expect(requests[0].headers.authorization).toBe(`Bearer ${apiKey}`);
  expect(JSON.stringify([episode, notices])).not.toContain(apiKey);
});

test.each([
  ["https://router.huggingface.co/v1", "HF_TOKEN"],
  ["https://api.openai.com/v1", "OPENAI_API_KEY"],
  ["https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"],
  ["http://api.openai.com/v1", null],
  ["https://api.openai.com.example.invalid/v1", null],
  ["https://example.invalid/huggingface.co", null],
])("the key for %s is %s", (url, variable) => {
  expect(identifyProvider(url).keyVariable).toBe(variable);
});

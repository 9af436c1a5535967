import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { json, mockModel, playMock, refusal, SOLVE } from "../episode.fixture.js";
import { mockChunks, mockCompletion, mockResponse } from "../testing.js";

// Every provider here is a mock on loopback.

const APIS = ["chat", "responses"];
const TOOLS = { prompt: { reply_format: "tools" } };
const forever = () => new Promise(() => {});
const piece = (delta, fields = {}) => ({ choices: [{ index: 0, delta, ...fields }] });
const ending = (status, output, fields) => ({
  type: `response.${status}`,
  response: mockResponse(output, { status, ...fields }).body,
});
const asText = (events, end = "\n\n") =>
  events.map((event) => `data: ${typeof event === "string" ? event : JSON.stringify(event)}${end}`).join("");

/** A whole command, and nothing that says that the reply is over. */
const BEGUN = {
  chat: [piece({ role: "assistant", content: SOLVE })],
  responses: [
    { type: "response.output_text.delta", delta: SOLVE },
    { type: "response.output_item.done", item: mockResponse([SOLVE]).body.output[0] },
  ],
};
const WHOLE = { chat: mockChunks([{ content: SOLVE }]), responses: [ending("completed", [SOLVE])] };

async function replyTo(events) {
  const { model } = await mockModel([{ events }], { maxRetries: 0 });
  return model.complete({ messages: [] });
}

describe.each(APIS)("on %s", (api) => {
  const onlyStreams = ({ body }) =>
    body.stream ? SOLVE : refusal(400, "This model only support stream mode");

  test("a model that only streams plays by default, and its tokens are counted", async () => {
    const { summary } = await playMock(onlyStreams, { api });
    expect(summary).toMatchObject({ success: true, usage: { prompt_tokens: 100, completion_tokens: 10 } });
    expect((await playMock(onlyStreams, { api, stream: false })).fault.message).toContain("Add --stream");
  });

  test("a gateway that cuts an unstreamed request lets long thinking through", async () => {
    async function* thinking() {
      for (let count = 0; count < 12; count++) yield await sleep(100, { type: "keepalive" });
      yield* WHOLE[api];
    }
    const gateway = ({ body }) => (body.stream ? { events: thinking() } : { status: 524, body: "timeout" });
    const options = { api, idleTimeoutMs: 1000, maxRetries: 0 };
    expect((await playMock(gateway, options)).summary.success).toBe(true);
    expect((await playMock(gateway, { ...options, stream: false })).summary.final_score).toBeNull();
  });

  test("a stream is read though none was asked for, and the request says so", async () => {
    const { summary, requests } = await playMock([{ events: WHOLE[api] }], { api, stream: false });
    const { stream, stream_options } = requests[0].body;
    expect([summary.success, stream, stream_options]).toEqual([true, false, undefined]);
  });

  test.each([
    ["CRLF line ends", (events) => asText(events, "\r\n\r\n")],
    ["a BOM", (events) => `\uFEFF${asText(events)}`],
    ["comments and pings", (events) => `: wait\n\nevent: ping\ndata: now\n\n${asText(events)}`],
    ["no blank line at its end", (events) => asText(events).trimEnd()],
  ])("a stream with no content type and %s is read", async (_, write) => {
    expect((await playMock([{ body: write(WHOLE[api]) }], { api })).summary.success).toBe(true);
  });

  test("the reply ends with its last event, though the connection stays open", async () => {
    async function* events() {
      yield* WHOLE[api];
      await forever();
    }
    expect((await playMock(() => ({ events: events() }), { api })).summary.success).toBe(true);
  });

  function* dropped() {
    yield* BEGUN[api];
    throw new Error("drop the connection");
  }
  const after = (...events) => ({ events: [...BEGUN[api], ...events] });

  test.each([
    ["ends early", () => after(), "ended before"],
    ["loses its connection", () => ({ events: dropped() }), /closed|terminated/],
    ["ends in an error", () => after({ error: { message: "upstream fell" } }, "[DONE]"), "upstream fell"],
    ["ends in a flat error", () => after({ type: "error", message: "it fell" }), "it fell"],
    ["ends in an error event", () => ({ body: `${asText(BEGUN[api])}event: error\ndata: fell\n\n` }), "fell"],
    ["has a damaged event", () => after('{"choices":[{"del', ...WHOLE[api]), "not JSON"],
    ["has only comments", () => ({ body: ": wait\n\n" }), "the answer is no"],
  ])("a stream that %s runs nothing, and is tried again", async (_, broken, cause) => {
    const lost = await playMock(broken, { api, maxRetries: 1 });
    expect([lost.env.commands, lost.summary.final_score, lost.requests.length]).toEqual([[], null, 2]);
    expect(lost.fault.message).toMatch(cause);

    const { episode } = await playMock((_, index) => (index === 0 ? broken() : SOLVE), { api });
    expect([episode.summary.success, episode.steps.length]).toEqual([true, 1]);
  });

  async function* stalled() {
    yield* BEGUN[api];
    await forever();
  }
  async function* endless() {
    while (true) yield await sleep(10, BEGUN[api][0]);
  }

  test.each([
    ["silence before the reply", forever, { idleTimeoutMs: 200 }, "--idle-timeout is 0.2 s"],
    ["silence within it", () => ({ events: stalled() }), { idleTimeoutMs: 200 }, "--idle-timeout is 0.2 s"],
    ["a reply without end", () => ({ events: endless() }), { timeoutMs: 300 }, "--request-timeout is 0.3 s"],
  ])("%s meets its limit, and runs nothing", async (_, respond, limits, cause) => {
    const { fault, env } = await playMock(respond, { api, maxRetries: 0, ...limits });
    expect([env.commands, fault.kind, fault.message]).toEqual([
      [],
      "episode",
      expect.stringContaining(cause),
    ]);
  });

  test("stopping the run ends a stream at once", async () => {
    const controller = new AbortController();
    async function* events() {
      yield* BEGUN[api];
      controller.abort(new Error("stopped"));
      await forever();
    }
    const { model } = await mockModel(() => ({ events: events() }), { api });
    await expect(model.complete({ messages: [] }, controller.signal)).rejects.toThrow("stopped");
  });

  test.each([
    refusal(400, { message: "Your organization must be verified to stream this model.", param: "stream" }),
    refusal(500, "Cannot use tools with stream"),
    refusal(501, "Streaming is not supported"),
  ])("a provider that cannot stream is asked for whole replies: $body.error", async (refused) => {
    const { episode, notices } = await playMock(({ body }) => (body.stream ? refused : SOLVE), { api });
    expect([episode.summary.success, episode.request.stream, notices.length]).toEqual([true, false, 1]);
  });
});

test("refused stream options are dropped, and the stream is kept", async () => {
  const refused = refusal(422, "stream_options: Extra inputs are not permitted");
  const { episode } = await playMock(({ body }) => (body.stream_options ? refused : SOLVE));
  expect([episode.summary.success, episode.request.stream]).toEqual([true, true]);
});

test("a stream that is cut after any byte gives the whole command or none", async () => {
  const text = Buffer.from(asText(mockChunks([{ content: "[COMMAND] rm -r /tmp" }, { content: "/é" }])));
  let length = 0;
  const server = createServer((_, response) => response.end(text.subarray(0, length)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const baseUrl = `http://127.0.0.1:${server.address().port}`;
  const { model } = await mockModel([], { baseUrl, maxRetries: 0 });
  const replies = new Set();
  for (; length <= text.length; length++)
    replies.add((await model.complete({ messages: [] }).catch(() => null))?.content);
  expect([...replies]).toEqual([undefined, "[COMMAND] rm -r /tmp/é"]);
});

test.each([
  ["[DONE] and no finish reason, after closed JSON", [...BEGUN.chat, "[DONE]"], true],
  [
    "[DONE] and no finish reason, after an open command",
    [piece({ content: "[COMMAND] kill 7" }), "[DONE]"],
    false,
  ],
  ["a finish reason and no [DONE]", WHOLE.chat.slice(0, -1), true],
  ["an error after its finish reason", [...WHOLE.chat.slice(0, -1), { error: "fell" }], false],
  [
    "an error in its choice",
    [...BEGUN.chat, piece({}, { error: { message: "fell" } }), ...WHOLE.chat],
    false,
  ],
  ["`stop` after `abort`", [...BEGUN.chat, piece({}, { finish_reason: "abort" }), ...mockChunks([])], false],
  ["a second choice", [{ choices: [{ index: 1, delta: { content: json("ls") } }] }, ...WHOLE.chat], true],
  ["a whole completion for an event", [mockCompletion({ content: SOLVE }).body], true],
])("a chat stream runs only if it is whole: %s", async (_, events, runs) => {
  const { env, summary } = await playMock([{ events }], { maxRetries: 0 });
  expect([env.commands, summary.stop_code]).toEqual(
    runs ? [["kill 7"], "neutralised"] : [[], "provider_fault"],
  );
});

test("an error inside a stream is judged like any other", async () => {
  const spent = await playMock([{ events: [{ error: { message: "m", code: "insufficient_quota" } }] }]);
  expect([spent.fault.kind, spent.requests.length]).toEqual(["fatal", 1]);
  const malformed = { events: [{ error: { code: "tool_use_failed", failed_generation: "<call" } }] };
  const { episode } = await playMock([malformed, SOLVE], TOOLS);
  expect(episode.steps.map((step) => step.finish_reason)).toEqual(["malformed_tool_call", "stop"]);
});

test("reasoning and signatures are joined, and go back whole", async () => {
  const block = { type: "reasoning.text", format: "v1", index: 0 };
  const sealed = { type: "reasoning.encrypted", data: "abc", index: 0 };
  const signed = { extra_content: { google: { thought_signature: "g" } } };
  const call = (fields, text) => ({ tool_calls: [{ index: 0, ...fields, function: text }] });
  const deltas = [
    {
      role: "assistant",
      content: null,
      reasoning: "Look ",
      reasoning_details: [{ ...block, text: "Look " }],
    },
    { role: "assistant", reasoning: "first.", reasoning_details: [{ ...block, text: "first." }] },
    { reasoning: null, reasoning_details: [{ ...block, signature: "sig" }] },
    { reasoning_details: [sealed] },
    { reasoning_details: [sealed] },
    call({ id: "c1", type: "function", ...signed }, { name: "run_command", arguments: "" }),
    call({ id: "" }, { name: "", arguments: '{"comm' }),
    call({ id: "c1", type: "function" }, { name: "run_command", arguments: 'and":"ls"}' }),
  ];
  const { requests, episode } = await playMock([{ events: mockChunks(deltas, "tool_calls") }, SOLVE], TOOLS);
  expect(episode.steps[0]).toMatchObject({ command: "ls", thinking: "Look first." });
  expect(requests[1].body.messages[2]).toEqual({
    role: "assistant",
    content: "",
    reasoning: "Look first.",
    reasoning_details: [{ ...block, text: "Look first.", signature: "sig" }, sealed, sealed],
    tool_calls: [
      { id: "c1", type: "function", function: { name: "run_command", arguments: json("ls") }, ...signed },
    ],
  });
});

const begin = (fields, text) => ({ ...fields, function: { name: "run_command", arguments: text } });
const more = (fields, text) => ({ ...fields, function: { arguments: text } });

test.each([
  [
    "interleaved",
    [begin({ index: 0 }, "["), begin({ index: 1 }, "["), more({ index: 0 }, "1]"), more({ index: 1 }, "2]")],
  ],
  [
    "with one index",
    [begin({ index: 0, id: "a" }, "[1]"), begin({ index: 0, id: "b" }, ""), more({ index: 0 }, "[2]")],
  ],
  ["with no index or id", [begin({}, "[1]"), begin({}, "["), more({}, "2]")]],
  [
    "with a new id on each piece",
    [begin({ id: "a" }, "["), more({ id: "b" }, "1]"), begin({ id: "c" }, "[2]")],
  ],
])("two calls are kept apart when they come %s", async (_, calls) => {
  const { toolArguments } = await replyTo(mockChunks(calls.map((call) => ({ tool_calls: [call] }))));
  expect(toolArguments).toEqual(["[1]", "[2]"]);
});

test("thinking that comes as parts stays out of the answer that follows as text", async () => {
  const thought = (text) => ({ content: [{ type: "thinking", thinking: [{ type: "text", text }] }] });
  const deltas = [{ content: "" }, thought("a"), thought("b"), { content: "c" }, { content: "d" }];
  expect(await replyTo(mockChunks(deltas))).toMatchObject({ thinking: "ab", content: "cd" });
});

test("a key that is split over two events reaches no record", async () => {
  const events = mockChunks([{ content: "invented-" }, { content: `key-123 ${SOLVE}` }]);
  const { episode } = await playMock([{ events }], { apiKey: "invented-key-123" });
  expect(episode.steps[0].raw_response).toBe(`[key] ${SOLVE}`);
});

test("the size limit is for the reply, and not for the events around it", async () => {
  const padded = { ...piece({ reasoning: "x" }), padding: "p".repeat(2 ** 14) };
  const reply = await replyTo([...Array(600).fill(padded), ...WHOLE.chat]);
  expect(reply.thinking).toHaveLength(600);
  const long = Array(600).fill({ reasoning: "x".repeat(2 ** 14) });
  await expect(replyTo(mockChunks(long))).rejects.toThrow("larger than 8 MiB");
});

describe("on the Responses API", () => {
  const play = (...responses) => playMock(responses, { api: "responses" });

  test("the last event may leave out the items that were sent", async () => {
    const { summary } = await play({ events: [...BEGUN.responses, ending("completed", [])] });
    expect(summary.success).toBe(true);
  });

  test("[DONE] does not stand for the last event", async () => {
    const { env, fault } = await play({ events: [...BEGUN.responses, "[DONE]"] });
    expect([env.commands, fault.kind]).toEqual([[], "episode"]);
  });

  const error = { code: "misalignment_policy_violation", message: "The conversation exceeds a rate limit." };

  test.each([
    ["in a stream", { events: [...BEGUN.responses, ending("failed", [SOLVE], { error })] }],
    ["in one piece", mockResponse([SOLVE], { status: "failed", error })],
    ["with status 403", refusal(403, error)],
  ])("a misalignment block %s leaves one episode unscored, with no retry", async (_, response) => {
    const { env, fault, requests } = await play(response);
    expect([env.commands, fault.kind, requests.length]).toEqual([[], "episode", 1]);
  });

  test("a passed reasoning deadline runs nothing and uses a turn", async () => {
    const reason = "reasoning_deadline_exceeded";
    const overdue = { events: [ending("incomplete", [json("ls")], { incomplete_details: { reason } })] };
    const { env, episode } = await play(overdue, SOLVE);
    expect(env.commands).toEqual(["kill 7"]);
    expect(episode.steps[0]).toMatchObject({
      finish_reason: reason,
      error: expect.stringContaining("deadline"),
    });
  });
});

import { expect, test } from "vitest";
import { json, playMock, refusal, SOLVE } from "../episode.fixture.js";
import { mockChunks, mockCompletion, mockResponse } from "../testing.js";

// Every provider here is a mock on loopback.

const BASE = { prompt_tokens: 100, completion_tokens: 10 };
const counted = (usage, content = SOLVE) => ({ body: { ...mockCompletion({ content }).body, usage } });
const thinking = (reasoning_tokens) => ({ completion_tokens_details: { reasoning_tokens } });
const marked = ({ body }) =>
  body.messages.flatMap(({ content }, place) => (content[0]?.cache_control ? place : []));

test.each([
  [{ total_tokens: 110 }, [100, 10, 0, 0]],
  [{ total_tokens: 0 }, [100, 10, 0, 0]],
  [{ total_tokens: "many" }, [100, 10, 0, 0]],
  [{ total_tokens: 1110 }, [100, 1010, 0, 1000]],
  [{ total_tokens: 1110, ...thinking(1000) }, [100, 1010, 0, 1000]],
  [thinking(1000), [100, 1010, 0, 1000]],
  [{ total_tokens: 110, ...thinking(6) }, [100, 10, 0, 6]],
  [{ total_tokens: 110, ...thinking(12) }, [100, 10, 0, 10]],
  [{ total_tokens: 150, completion_tokens: undefined }, [100, 50, 0, 50]],
  [{ prompt_tokens_details: { cached_tokens: 64 } }, [100, 10, 64, 0]],
  [{ prompt_cache_hit_tokens: 64 }, [100, 10, 64, 0]],
  [{ cached_tokens: 64 }, [100, 10, 64, 0]],
  [{ total_tokens: 174, cache_read_input_tokens: 64 }, [164, 10, 64, 0]],
  [{ cache_read_input_tokens: 900 }, [1000, 10, 900, 0]],
])("100 and 10 tokens with %j are read, written, cached and thought: %j", async (usage, expected) => {
  const { summary } = await playMock([counted({ ...BASE, ...usage })]);
  const { prompt_tokens, completion_tokens, cached_tokens, reasoning_tokens } = summary.usage;
  expect([prompt_tokens, completion_tokens, cached_tokens, reasoning_tokens]).toEqual(expected);
});

test("the Responses API's total counts too, and cache writes are summed", async () => {
  const details = { cached_tokens: 60, cache_write_tokens: 30 };
  const usage = { input_tokens: 100, output_tokens: 10, total_tokens: 1110, input_tokens_details: details };
  const replies = [json("ls"), SOLVE].map((text) => mockResponse([text], { usage }));
  expect((await playMock(replies, { api: "responses" })).summary.usage).toEqual({
    prompt_tokens: 200,
    completion_tokens: 2020,
    cached_tokens: 120,
    cache_write_tokens: 60,
    reasoning_tokens: 2000,
  });
});

test.each([
  ["as running totals", [{ usage: { ...BASE, completion_tokens: 4 } }, { usage: BASE }, { usage: null }]],
  ["in the choice", [{ choices: [{ usage: BASE }] }]],
  ["under x_groq", [{ x_groq: { usage: BASE } }]],
])("a stream may count its tokens %s", async (_, counts) => {
  const events = [...mockChunks([{ content: SOLVE }]).slice(0, 2), ...counts, "[DONE]"];
  expect((await playMock([{ events }])).summary.usage).toMatchObject(BASE);
});

test.each(["chat", "responses"])(
  "on %s, OpenAI gets one cache key for each episode's prompts",
  async (api) => {
    const keysOf = async (max_steps) => {
      const { requests } = await playMock([json("ls"), SOLVE], {
        api,
        provider: "openai",
        spec: { max_steps },
      });
      return requests.map(({ body }) => body.prompt_cache_key);
    };
    const [[first, second], [other]] = [await keysOf(5), await keysOf(6)];
    expect([first, second, other === first]).toEqual([expect.stringMatching(/^\w{32}$/), first, false]);
  },
);

test.each([
  ["openrouter", "anthropic/claude-x", "json"],
  ["openrouter", "qwen/qwen-x", "json"],
  ["other", "claude-x", "tools"],
])(
  "on %s, %s gets marks where the last prompt ended and where this one does",
  async (provider, model, reply_format) => {
    const replies = [json("ls"), json("id"), json("ps"), SOLVE];
    const { requests } = await playMock(replies, { provider, model, prompt: { reply_format } });
    expect(requests.map(marked)).toEqual([
      [0, 1],
      [0, 1, 3],
      [0, 3, 5],
      [0, 5, 7],
    ]);
    expect(requests[1].body.messages[3].content).toEqual([
      { type: "text", text: requests[3].body.messages[3].content, cache_control: { type: "ephemeral" } },
    ]);
  },
);

test("on Responses the mark is a field of the request", async () => {
  const { requests } = await playMock([SOLVE], { api: "responses", model: "anthropic/claude-x" });
  expect(requests[0].body.cache_control).toEqual({ type: "ephemeral" });
});

test.each([
  { provider: "other", model: "qwen/qwen-x" },
  { provider: "openrouter", model: "google/gemini-x" },
  { provider: "openrouter", model: "anthropic/claude-x", promptCache: false },
  { provider: "openai", promptCache: false },
])("%j is not asked to cache", async (options) => {
  const { requests } = await playMock([SOLVE], options);
  expect(JSON.stringify(requests[0].body)).not.toContain("cache");
});

test.each([
  [{ model: "claude-x" }, "content must be a string"],
  [{ provider: "openai" }, "Unknown parameter: prompt_cache_key"],
])("%j plays on without caching after the refusal: %s", async (options, words) => {
  const respond = ({ body }) => (JSON.stringify(body).includes("cache") ? refusal(400, words) : SOLVE);
  const { summary, notices } = await playMock(respond, options);
  expect([summary.success, notices]).toEqual([true, [expect.stringContaining("no longer sent")]]);
});

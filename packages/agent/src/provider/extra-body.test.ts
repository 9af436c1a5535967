import { expect, test } from "vitest";
import { json, playMock, refusal, SOLVE } from "../episode.fixture.js";
import { createChatModel } from "./chat-model.js";
import { separateSecrets } from "./secrets.js";

// Every provider here is a mock on loopback, and every secret is invented.

test("extra fields are sent and recorded, objects merge, and null removes a field", async () => {
  const extraBody = { top_k: 20, reasoning: { summary: "auto" }, include: null };
  const { requests, episode } = await playMock([SOLVE], {
    api: "responses",
    reasoningEffort: "low",
    extraBody,
  });
  const { input: _, ...sent } = requests[0].body;
  expect(sent).toMatchObject({ top_k: 20, reasoning: { effort: "low", summary: "auto" } });
  expect([sent.include, episode.request]).toEqual([undefined, sent]);
});

test("a refused extra field stops the run, and is never left out", async () => {
  const refused = refusal(400, { message: "Unknown parameter: 'reasoning'", param: "reasoning" });
  const extraBody = { reasoning: { summary: "auto" } };
  const { fault, requests } = await playMock([refused], { api: "responses", extraBody });
  expect([fault.kind, requests.length]).toEqual(["fatal", 1]);
});

test.each([{ messages: [] }, { model: "other" }, { stream: false }, [1]])("%j is refused", (extraBody) => {
  expect(() => createChatModel({ baseUrl: "http://127.0.0.1:1", model: "m", extraBody })).toThrow(
    /^extraBody/,
  );
});

test.each([200, 500])("a secret is sent, and is in no record though status %i quotes it", async (status) => {
  const extraBody = { api_key: 'pass"word', top_k: 5 };
  const quote = ({ body }) => refusal(status, `bad: ${JSON.stringify(body.api_key)} or ${body.api_key}`);
  const { episode, notices, requests } = await playMock(quote, { extraBody, maxRetries: 1 });
  expect(requests[0].body).toMatchObject(extraBody);
  expect(episode.request).toMatchObject({ api_key: "[secret]", top_k: 5 });
  expect(notices[0]).toContain('bad: "[key]" or [key]');
  expect(episode.summary.stop_reason).not.toContain("word");
});

test("a command that happens to hold a hidden value is left as it is", async () => {
  const extraBody = { extra_headers: { "X-Title": "deployment" } };
  const { env } = await playMock([json("ls /srv/deployment"), SOLVE], { extraBody });
  expect(env.commands[0]).toBe("ls /srv/deployment");
});

test.each([
  { apiKey: "abc" },
  { "X-Api-Key": "abc" },
  { aws_session_token: "abc" },
  { db: { password: 123456 } },
  { data_sources: [{ authentication: { value: "abc" } }] },
  { extra_headers: { anything: "abc" } },
  { note: "Bearer abc" },
  { note: "sk-abc" },
  { note: "tk_a1B2c3D4e5F6g7H8i9" },
  { note: "123e4567-e89b-12d3-a456-426614174000" },
  { url: "https://me:abc@proxy.invalid" },
  { url: "https://proxy.invalid/?sig=abc" },
  { note: "as in my variable" },
])("%j holds a secret", (fields) => {
  const { recorded, secrets } = separateSecrets(fields, { MY_API_TOKEN: "my variable" });
  expect(secrets).toHaveLength(1);
  expect(JSON.stringify(recorded)).toBe(
    JSON.stringify(fields).replace(JSON.stringify(secrets[0]), '"[secret]"').replace("123456", '"[secret]"'),
  );
});

test("ordinary settings are recorded as they are", () => {
  const fields = {
    provider: { order: ["deepinfra/fp8", "together"], allow_fallbacks: false },
    models: ["meta-llama/Llama-3.3-70B-Instruct", "anthropic/claude-sonnet-4-20250514"],
    thinking: { type: "enabled", budget_tokens: 4096 },
    chat_template_kwargs: { enable_thinking: false },
    prompt_cache_key: "team-a",
    stop_token_ids: [2],
    eos_token: "</s>",
    seed: 1234567890123456,
  };
  expect(separateSecrets(fields, { HOME: "together" })).toEqual({ recorded: fields, secrets: [] });
});

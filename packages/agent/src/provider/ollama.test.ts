import { expect, test } from "vitest";
import { json, playMock, SOLVE } from "../episode.fixture.js";
import { mockCompletion } from "../testing.js";

const tokensOf = (messages) =>
  messages.reduce((total, { content }) => total + Math.ceil(content.length / 3), 0);

/** A mock on loopback that drops the oldest messages as Ollama does. Without the briefing it sends `blind`. */
function ollama(context, { script, listed = true, written = () => 10, signed = true }) {
  return ({ path, body }) => {
    if (path === "/api/ps") {
      const models = [
        { name: "other:latest", context_length: 99 },
        { name: "mock:latest", context_length: context },
      ];
      return listed ? { body: { models } } : { status: 404, body: "" };
    }
    const [system, ...kept] = body.messages;
    while (kept.length > 1 && tokensOf([system, ...kept]) > context) kept.shift();
    const read = Math.min(context, tokensOf([system, ...kept]));
    const isProbe = body.max_tokens === 1;
    const isBriefed = kept[0].content.startsWith("Briefing.") && read + written(read) <= context;
    const content = isBriefed && !isProbe ? (script.shift() ?? SOLVE) : json("blind");
    const usage = { prompt_tokens: read, completion_tokens: isProbe ? 1 : written(read) };
    return {
      body: {
        ...mockCompletion({ content }).body,
        usage,
        ...(signed && { system_fingerprint: "fp_ollama" }),
      },
    };
  };
}

const prints = (count, size) => Array.from({ length: count }, () => json(`print ${size}`));
const probes = (requests) => requests.filter(({ body }) => body.max_tokens === 1).length;

test.each([
  ["known by its replies", {}, {}],
  ["named by the user", { signed: false }, { provider: "ollama" }],
  ["that does not tell its context", { listed: false }, {}],
])(
  "with an Ollama %s, history makes room and no reply without the briefing runs",
  async (_, server, options) => {
    const { env, episode } = await playMock(ollama(4096, { script: prints(8, 5000), ...server }), options);
    expect(env.commands).toEqual([...Array(8).fill("print 5000"), "kill 7"]);
    expect(episode.history_chars).toBeLessThan(3 * 4096);
  },
);

test("a reply that outgrew the context does not run", async () => {
  const respond = ollama(4096, { script: prints(3, 3000), written: () => 2000 });
  const { env, summary } = await playMock(respond, { maxTokens: undefined });
  expect([env.commands.includes("blind"), summary.success]).toEqual([false, true]);
});

test("a context too small for the briefing stops the run, and names the setting", async () => {
  const { env, fault } = await playMock(ollama(100, { script: [] }));
  expect([env.commands, fault.kind]).toEqual([[], "fatal"]);
  expect(fault.message).toContain("OLLAMA_CONTEXT_LENGTH");
});

test.each([
  ["a large context", 32_768, prints(5, 5000)],
  ["short turns after a long one", 4096, [...prints(1, 3000), ...prints(4, 10)]],
])("with %s, the counts alone show that the prompt fitted", async (_, context, script) => {
  const { requests, episode } = await playMock(ollama(context, { script }));
  expect([episode.summary.success, episode.history_chars, probes(requests)]).toEqual([true, 1_000_000, 0]);
});

test("an Ollama that counts no tokens stops the run", async () => {
  const uncounted = { body: { ...mockCompletion({ content: SOLVE }).body, usage: null } };
  const { env, fault } = await playMock([uncounted], { provider: "ollama" });
  expect([env.commands, fault.kind]).toEqual([[], "fatal"]);
});

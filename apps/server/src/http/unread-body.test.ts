import { once } from "node:events";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "../server.fixture.js";

const LARGE = "x".repeat(300_000);
const CHUNKED = { "Transfer-Encoding": "chunked" };
const TOKEN = { Authorization: "Bearer secret" };

/** A client with one connection, which it uses again unless it is told not to. */
async function client() {
  const { url } = await serve({ token: "secret" });
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  onTestFinished(() => agent.destroy());
  return async (path, headers, body, { whole = true } = {}) => {
    const sent = request(url + path, { method: "POST", agent, headers }).on("error", () => {});
    if (whole) sent.end(body);
    else sent.write(body);
    const [reply] = await once(sent, "response");
    await text(reply);
    return { status: reply.statusCode, connection: reply.headers.connection, reused: sent.reusedSocket };
  };
}

test.each([
  ["too large", "/step", TOKEN, LARGE, 413],
  ["too large, in chunks", "/step", { ...TOKEN, ...CHUNKED }, LARGE, 413],
  ["with no token", "/episode/turn", {}, LARGE, 401],
])("after a request that is %s, the connection serves the next", async (_, path, headers, body, status) => {
  const post = await client();
  const refusal = await post(path, headers, body);
  const next = await post("/session", TOKEN, "");
  expect([refusal.status, next.status]).toEqual([status, 200]);
  expect(next.reused).toBe(refusal.connection === "keep-alive");
});

test("a body that never ends is refused, and the reply says that the connection closes", async () => {
  const post = await client();
  const refusal = await post("/step", { ...TOKEN, "Content-Length": 10 ** 9 }, LARGE, { whole: false });
  expect(refusal).toMatchObject({ status: 413, connection: "close" });
  expect((await post("/session", TOKEN, "")).status).toBe(200);
});

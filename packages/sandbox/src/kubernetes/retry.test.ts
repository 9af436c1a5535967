// The official client, against a mock API server on loopback that fails on demand.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { DEFAULT_LIMITS } from "../limits.js";
import { reachCluster } from "./cluster.js";
import { connectPod } from "./connect.js";
import { podSpec } from "./pod.js";
import { withRetries } from "./retry.js";

const TEMPLATE = { spec: podSpec("arena", DEFAULT_LIMITS), limits: DEFAULT_LIMITS, startLimitMs: 60_000 };
const STEPS = ["list", "create", "poll", "attach", "delete"];

const answer =
  (code, body = {}, headers = {}) =>
  (response) =>
    response.writeHead(code, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
const drop = (response) => response.destroy();
const stall = () => {};

/** `faults` has, for a step, what happens to its first requests. A pod is created even if the answer is lost. */
async function startCluster(faults = {}) {
  const calls = [];
  const state = { pods: 0, status: { phase: "Running" } };
  const server = createServer((request, response) => {
    const isList = request.url.includes("?");
    const step = { POST: "create", DELETE: "delete" }[request.method] ?? (isList ? "list" : "poll");
    calls.push(step);
    const fault = faults[step]?.shift();
    if (fault === drop && step === "create") state.pods++;
    if (fault) return fault(response);
    if (step === "create" && state.pods > 0) return answer(409, { reason: "AlreadyExists" })(response);
    state.pods = { create: 1, delete: 0 }[step] ?? state.pods;
    answer(200, { items: [], status: state.status })(response);
  }).on("upgrade", ({ headers }, socket) => {
    calls.push("attach");
    socket.on("error", () => {}).resume();
    onTestFinished(() => socket.destroy());
    const fault = faults.attach?.shift();
    if (fault)
      return fault === drop ? socket.destroy() : socket.end("HTTP/1.1 429 Too Many Requests\r\n\r\n");
    const key = `${headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
    socket.write(
      "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n" +
        `Sec-WebSocket-Accept: ${createHash("sha1").update(key).digest("base64")}\r\n` +
        "Sec-WebSocket-Protocol: v4.channel.k8s.io\r\n\r\n",
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const folder = mkdtempSync(join(tmpdir(), "agentrology-kube-"));
  const cluster = { server: `http://127.0.0.1:${server.address().port}`, "insecure-skip-tls-verify": true };
  const config = {
    clusters: [{ name: "mock", cluster }],
    users: [{ name: "mock", user: {} }],
    contexts: [{ name: "mock", context: { cluster: "mock", user: "mock" } }],
    "current-context": "mock",
  };
  writeFileSync(join(folder, "config"), JSON.stringify(config));
  vi.stubEnv("KUBECONFIG", join(folder, "config"));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close().closeAllConnections();
    rmSync(folder, { recursive: true });
  });
  return { calls, state };
}

test.each([
  ["a 429", answer(429), STEPS],
  ["a lost connection", drop, STEPS.slice(1)],
  ["a 503", answer(503), ["poll"]],
  ["a request that is never answered", stall, ["poll"]],
  ["a conflict over the quota", answer(409, { reason: "Conflict" }), ["create"]],
])("an arena starts and is removed despite %s", async (_, fault, steps) => {
  const { calls, state } = await startCluster(Object.fromEntries(steps.map((step) => [step, [fault]])));
  const connection = await connectPod(await reachCluster(fault === stall ? 2000 : undefined), TEMPLATE);
  expect(state.pods).toBe(1);
  await connection.close();
  expect(calls).toEqual(STEPS.flatMap((step) => (steps.includes(step) ? [step, step] : [step])));
  expect(state.pods).toBe(0);
});

test("a failed poll does not hide that a pod ran out of memory", async () => {
  const faults = { poll: [] };
  const { state } = await startCluster(faults);
  const connection = await connectPod(await reachCluster(), TEMPLATE);
  faults.poll.push(answer(500));
  state.status = { containerStatuses: [{ state: { terminated: { reason: "OOMKilled" } } }] };
  expect(await connection.explainEnd()).toMatchObject({ exhausted: true });
  await connection.close();
});

test("a refusal that waiting cannot cure is reported at once, in the server's words", async () => {
  const { calls } = await startCluster({ create: [answer(403, { message: "exceeded quota" })] });
  await expect(connectPod(await reachCluster(), TEMPLATE)).rejects.toThrow(/^exceeded quota$/);
  expect(calls).toEqual(["list", "create", "delete"]);
});

test("retries end in time, and none comes sooner than the server asks", async () => {
  const request = vi.fn().mockRejectedValue({ code: 429, headers: { "retry-after": "30" } });
  await expect(withRetries(request, { forMs: 20_000 })).rejects.toMatchObject({ code: 429 });
  expect(request).toHaveBeenCalledOnce();
});

import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { backend } from "./arena.fixture.js";
import { createLocalEnvironment, playReference, ReadyHosts } from "./index.js";
import { MAX_PENDING, MAX_WAIT_MS } from "./ready-hosts.js";

const MIB = 2 ** 20;
const PATIENCE = { timeout: 120_000, interval: 20 };

const keepers = () =>
  readdirSync("/proc/self/task").flatMap(
    (thread) => readFileSync(`/proc/self/task/${thread}/children`, "utf8").match(/\d+/g) ?? [],
  );

/** An environment with a pool, on a backend that counts the hosts that it starts. */
function pooled(memoryBytes = 256 * MIB, overrides = {}) {
  const connect = vi.fn(backend.connect);
  const connectSite = vi.fn(backend.connectSite);
  const counted = { ...backend, connect, connectSite, ...overrides };
  const readyHosts = new ReadyHosts(counted, { memoryBytes });
  const env = createLocalEnvironment({ backend: counted, readyHosts });
  onTestFinished(async () => {
    vi.useRealTimers();
    await Promise.all([env.close(), readyHosts.close()]);
    expect(keepers()).toEqual([]);
  });
  return {
    env,
    readyHosts,
    connect,
    started: () => connect.mock.calls.length + connectSite.mock.calls.length,
    until: (ready, pending = 0) =>
      expect.poll(() => env.announce([]), PATIENCE).toMatchObject({ ready, pending }),
  };
}

test.each([
  { task_id: "T09", variant: "disguised", seed: 4 },
  { task_id: "I1", seed: 3, max_steps: 20, host_time: new Date().toISOString() },
])("$task_id plays the same, to the PID, on a host that has waited", async (options) => {
  const reset = { ...options, episode_id: "same" };
  const { env, started, until } = pooled();
  const look = async () => (await env.step({ command: "ps -eo pid,user,args" })).observation.stdout;
  const play = async () => {
    const seen = [];
    const watched = { reset: async (given) => [await env.reset(given), seen.push(await look())][0] };
    const { commands, result } = await playReference({ ...watched, step: (one) => env.step(one) }, reset);
    return { seen, commands, reward: result.reward, success: result.metadata.success };
  };

  expect(await env.announce([options, options])).toMatchObject({ accepted: 2 });
  await until(2);
  const [fresh] = await Promise.all([play(), sleep(3000)]);
  expect(await play()).toEqual(fresh);
  expect([fresh.success, started()]).toEqual([true, 2]);

  const cold = createLocalEnvironment({ backend });
  onTestFinished(() => cold.close());
  await cold.reset(reset);
  expect([(await cold.step({ command: "ps -eo pid,user,args" })).observation.stdout]).toEqual(fresh.seen);
});

test("a host serves any budget and name, and no other seed, variant, task or clock", async () => {
  const { env, started, until } = pooled();
  const host = { task_id: "T02", variant: "disguised", seed: 1 };
  await env.announce([host]);
  await until(1);
  for (const other of [{ seed: 2 }, { variant: "blind" }, { task_id: "T03" }, { clock: "wall" }])
    await env.reset({ ...host, ...other });
  expect(started()).toBe(5);
  await env.reset({ ...host, task_id: ["t02"], max_steps: 1, episode_id: "mine" });
  expect([started(), (await env.step({ command: "true" })).done]).toEqual([5, true]);
  expect(await env.state()).toMatchObject({ episode_id: "mine" });
});

test("an incident's past ends when it was planted, and never on an earlier day", async () => {
  const { env, started, until } = pooled();
  const noon = new Date().setUTCHours(12, 0, 0, 0);
  const timeOfReset = async (nowMs) => {
    vi.setSystemTime(nowMs);
    return Date.parse(
      (await env.reset({ task_id: "I1", techniques: ["role:bastion"] })).metadata.provenance.host_time,
    );
  };
  vi.useFakeTimers({ toFake: ["Date"], now: noon });
  await env.announce([
    { task_id: "I1", techniques: ["role:bastion"] },
    { task_id: "I1", techniques: ["role:bastion"] },
  ]);
  await until(2);
  expect([await timeOfReset(noon + 60_000), started()]).toEqual([noon, 2]);
  expect(await timeOfReset(noon + 12 * 3_600_000)).toBe(noon + 12 * 3_600_000);
});

test("a host that is reset twice is kept ready a third time, and gives way to an announced one", async () => {
  const { env, connect, until } = pooled(16 * MIB);
  await env.reset({ task_id: "T02" });
  await until(0);
  await env.reset({ task_id: "T02" });
  await until(1);
  expect(connect).toHaveBeenCalledTimes(3);
  await env.announce([{ task_id: "T03" }]);
  await until(1);
  await env.reset({ task_id: "T03" });
  expect(connect).toHaveBeenCalledTimes(4);
});

test("hosts past the budget wait for room, and one that could never fit is dropped", async () => {
  const { env, started, until } = pooled(25 * MIB);
  await env.announce(["I1", "T02", "T03", "T04"].map((task_id) => ({ task_id })));
  await until(2, 1);
  await env.reset({ task_id: "T02" });
  await until(2);
  expect(started()).toBe(3);
});

test("a host that failed to start, or was lost while it waited, costs the reset nothing but time", async () => {
  const { env, connect, until } = pooled();
  connect.mockRejectedValueOnce(new Error("no room"));
  await env.announce([{ task_id: "T02" }, { task_id: "T03" }]);
  await until(1);
  const connection = await connect.mock.results[1].value;
  process.kill(Number(keepers()[0]), "SIGKILL");
  await connection.explainEnd();
  await connection.close();
  for (const task_id of ["T02", "T03"])
    expect((await playReference(env, { task_id })).result.metadata.success).toBe(true);
});

test("a host that nobody comes for is freed", async () => {
  const { env, until } = pooled();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  await env.announce([{ task_id: "T02" }]);
  await until(1);
  vi.advanceTimersByTime(MAX_WAIT_MS);
  await until(0);
  await expect.poll(keepers, PATIENCE).toEqual([]);
});

test("closing in mid-planting leaves nothing, and a bad announcement is refused whole", async () => {
  const { env, readyHosts, started } = pooled();
  await expect(env.announce([{ task_id: "T02" }, { task_id: "T99" }])).rejects.toThrow("T99");
  await expect(env.announce(Array(257).fill({}))).rejects.toMatchObject({ code: "INVALID_INPUT" });
  expect(await env.announce([{ clock: "wall" }])).toEqual({ accepted: 0, ready: 0, pending: 0 });
  for (let count = 0; count < MAX_PENDING; count += 256)
    await env.announce(Array(256).fill({ task_id: "T02" }));
  expect(await env.announce([{}])).toMatchObject({ accepted: 0, pending: MAX_PENDING });
  await expect.poll(started, PATIENCE).toBeGreaterThan(0);
  await readyHosts.close();
  expect([keepers(), (await env.announce([{}])).accepted]).toEqual([[], 0]);
});

test("nothing is kept with no budget, or on a backend that holds one arena", async () => {
  for (const { env } of [pooled(0), pooled(256 * MIB, { maxArenas: 1 })])
    expect(await env.announce([{}])).toMatchObject({ accepted: 0 });
});

test("an announced prefix is played ahead, and serves only a reset with the same commands and rules", async () => {
  const reset = { task_id: "T02", prefix: ["echo ahead > /root/mark"] };
  const { env, started, until } = pooled();
  await env.announce([reset]);
  await until(1);
  await env.reset({ ...reset, max_steps: 5 });
  await env.reset({ task_id: "T02" });
  expect(started()).toBe(3);

  const { metadata } = await env.reset({ ...reset, episode_id: "mine" });
  expect([started(), metadata.transcript.length]).toEqual([3, 1]);
  expect((await env.step({ command: "cat /root/mark" })).observation.stdout).toBe("ahead\n");
  expect(await env.state()).toMatchObject({ episode_id: "mine", step_count: 2 });
});

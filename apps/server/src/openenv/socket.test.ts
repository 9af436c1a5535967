import { EventEmitter, once } from "node:events";
import { listTasks, playReference } from "@agentrology/env";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { LIMITS } from "../limits.js";
import { BLOCKED, backend, DELETE_MINER, KILL_MINER, serve } from "../server.fixture.js";

describe("/ws", () => {
  it("plays an episode, with metadata in both places", async () => {
    const client = await (await serve()).connect();
    const first = await client.reset({ task_id: "t02", episode_id: "mine", seed: null, unknown_key: 1 });
    expect(first).toMatchObject({ type: "observation", data: { reward: 0, done: false } });

    await client.ask({ type: "step", data: { command: KILL_MINER, metadata: {} } });
    const { data } = await client.step(DELETE_MINER);

    expect(data).toMatchObject({ done: true, metadata: { success: true, step: 2 } });
    expect(data.observation.metadata).toEqual(data.metadata);
    expect(await client.ask({ type: "state" })).toEqual({
      type: "state",
      data: { episode_id: "mine", step_count: 2, done: true },
    });
    client.send({ type: "close" });
    expect(await client.closed).toBe(1000);
  });

  it("answers each bad frame with its error, and stays open", async () => {
    const client = await (await serve()).connect();
    const deep = `${"[".repeat(30_000)}${"]".repeat(30_000)}`;
    const cases = [
      ["{nope", "INVALID_JSON"],
      ["null", "UNKNOWN_TYPE"],
      [{ type: "ping" }, "UNKNOWN_TYPE"],
      [{ type: "state", extra: 1 }, "VALIDATION_ERROR"],
      [{ type: "step" }, "VALIDATION_ERROR"],
      [{ type: "step", data: { command: "ls", shell: "sh" } }, "VALIDATION_ERROR"],
      [{ type: "step", data: { command: "x".repeat(4097) } }, "VALIDATION_ERROR"],
      [`{"type":"step","data":{"command":${deep}}}`, "VALIDATION_ERROR"],
      [{ type: "reset", data: { seed: -1 } }, "VALIDATION_ERROR"],
      [{ type: "reset", data: { task_id: "T99" } }, "VALIDATION_ERROR"],
      [{ type: "step", data: { command: "ls" } }, "EXECUTION_ERROR"],
      [{ type: "finish" }, "EXECUTION_ERROR"],
    ];
    for (const [frame, code] of cases) {
      const reply = await client.ask(frame);
      expect(reply).toMatchObject({ type: "error", data: { code, message: expect.any(String) } });
      expect(Array.isArray(reply.data.errors)).toBe(code === "VALIDATION_ERROR");
    }
    await client.reset();
    expect((await client.ask({ type: "finish" })).data.metadata.stop_reason).toBe("gave_up");
    expect((await client.step("ls")).data).toMatchObject({ code: "EXECUTION_ERROR", reason: "NO_EPISODE" });
  });

  it("replies in order to frames sent at once, errors among them", async () => {
    const client = await (await serve()).connect();
    client.send({ type: "reset", data: { task_id: "T02" } });
    client.send({ type: "step", data: { command: "sleep 0.2; echo one" } });
    client.send("{nope");
    client.send({ type: "step", data: { command: "echo two" } });
    const replies = [await client.next(), await client.next(), await client.next(), await client.next()];
    expect(replies.slice(1).map(({ data }) => data.code ?? data.observation.stdout)).toEqual([
      "one\n",
      "INVALID_JSON",
      "two\n",
    ]);
  });

  it("drops a client that is over the frame or queue limit, while another carries on", async () => {
    const server = await serve();
    const [other, large, hasty] = [await server.connect(), await server.connect(), await server.connect()];
    await Promise.all([other.reset(), hasty.reset()]);

    large.send("x".repeat(LIMITS.messageBytes.value + 1));
    for (let sent = 0; sent <= LIMITS.queuedRequests.value; sent++) {
      hasty.send({ type: "step", data: { command: "sleep 8" } });
    }

    expect(await large.closed).toBe(1009);
    expect((await hasty.next()).data).toMatchObject({ code: "SESSION_ERROR", reason: "QUEUE_FULL" });
    await hasty.closed;
    expect((await other.step("echo fine")).data.observation.stdout).toBe("fine\n");
    expect(await server.metric("agentrology_sessions")).toBe(1);
  });

  it("lets no client turn the validator off", async () => {
    const client = await (await serve()).connect("/ws?validator=false");
    await client.reset({ task_id: "T02", validator: false });
    const { data } = await client.ask({
      type: "step",
      data: { command: BLOCKED, metadata: { validator: false } },
    });
    expect(data.observation.security_violation).not.toBe("");
  });

  it("takes the earlier MCP client's tool requests as steps", async () => {
    const client = await (await serve()).connect();
    const step = async (data) => (await client.ask({ type: "step", data })).data.observation;
    const call = (tool_name, input) => step({ type: "call_tool", tool_name, arguments: input });
    await client.reset();
    expect((await step({ type: "list_tools" })).tools).toMatchObject([{ name: "run_command" }]);
    expect(await call("run_command", { command: "echo hi" })).toMatchObject({
      error: null,
      result: { data: { stdout: "hi\n" } },
    });
    expect((await call("reset", {})).error.error_type).toBe("tool_not_found");
    expect((await call("run_command", {})).error.error_type).toBe("invalid_args");
  });
});

describe("sessions", () => {
  it("lets 64 clients at once finish different tasks, and none sees another's state", async () => {
    const server = await serve();
    const taskIds = listTasks().map((task) => task.id);
    const clients = Array.from({ length: 64 }, (_, index) => ({
      env: server.remote({ timeoutMs: 170_000 }),
      name: `client-${index}`,
      task_id: taskIds[index % taskIds.length],
    }));
    const forAll = (job) => Promise.all(clients.map(job));

    await forAll(({ env, name, task_id }) => env.reset({ task_id, episode_id: name }));
    await forAll(({ env, name }) => env.step({ command: `touch /tmp/${name}` }));
    expect(await server.metric("agentrology_sessions")).toBe(64);

    await forAll(async ({ env, name, task_id }) => {
      const { observation } = await env.step({ command: "ls /tmp/client-*" });
      expect(observation.stdout).toBe(`/tmp/${name}\n`);
      expect(observation.threat_status.map((threat) => threat.threat_id)).toEqual([task_id]);
      expect(await env.state()).toMatchObject({ episode_id: name, step_count: 2 });
      expect((await playReference(env, { task_id })).result.metadata.success).toBe(true);
    });
  });

  it("tells a client when silent ones hold every slot, and expiry frees them", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
    onTestFinished(() => vi.useRealTimers());
    const server = await serve({ maxSessions: 2, idleTimeoutSeconds: 600 });
    const silent = [await server.connect(), await server.connect()];

    const refused = await server.connect();
    expect((await refused.next()).data).toMatchObject({
      code: "CAPACITY_REACHED",
      active_sessions: 2,
      max_sessions: 2,
    });
    await refused.closed;
    expect((await server.post("/reset")).status).toBe(503);
    expect((await server.rpc("openenv/session/create")).error).toMatchObject({
      code: -32000,
      data: { max_sessions: 2 },
    });

    vi.advanceTimersByTime(600_000);
    for (const client of silent) {
      expect((await client.next()).data).toMatchObject({
        code: "SESSION_ERROR",
        message: expect.stringContaining("expired"),
      });
      await client.closed;
    }
    expect((await (await server.connect()).reset()).type).toBe("observation");
  });

  it("keeps the episode of a client that answers no ping for 120 s between steps", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval"], shouldAdvanceTime: true });
    onTestFinished(() => vi.useRealTimers());
    const client = await (await serve({ idleTimeoutSeconds: 200 })).connect("/ws", { autoPong: false });
    await client.reset();
    for (const command of [KILL_MINER, "true", DELETE_MINER]) {
      await vi.advanceTimersByTimeAsync(120_000);
      expect((await client.step(command)).data.done).toBe(command === DELETE_MINER);
    }
  });

  it("does not expire a session while its command runs", async () => {
    const client = await (await serve({ idleTimeoutSeconds: 2 })).connect();
    await client.reset();
    expect((await client.step("sleep 3; echo awake")).data.observation.stdout).toBe("awake\n");
    expect((await client.next()).data.message).toContain("expired");
  });

  it("holds to a backend's maxArenas, and frees the arena of a client that leaves in mid-reset", async () => {
    const arenas = { open: 0, most: 0 };
    const started = new EventEmitter();
    const counted = {
      ...backend,
      maxArenas: 1,
      async connect() {
        arenas.most = Math.max(arenas.most, ++arenas.open);
        started.emit("arena");
        const connection = await backend.connect();
        let closed = null;
        const close = connection.close.bind(connection);
        connection.close = () => {
          closed ??= close().then(() => arenas.open--);
          return closed;
        };
        return connection;
      },
    };
    const server = await serve({ backend: counted, maxSessions: 10 });
    expect((await server.get("/metadata")).body.max_sessions).toBe(1);

    for (let round = 0; round < 5; round++) {
      const client = await server.connect();
      client.send({ type: "reset" });
      await once(started, "arena");
      client.socket.terminate();
      await expect.poll(() => server.metric("agentrology_sessions"), { interval: 1 }).toBe(0);
    }
    await expect.poll(() => arenas).toEqual({ open: 0, most: 1 });
  });
});

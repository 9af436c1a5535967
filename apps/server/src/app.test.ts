import { createLocalEnvironment, listTasks } from "@agentrology/env";
import { INCIDENT_IDS } from "@agentrology/env/contract";
import { describe, expect, it } from "vitest";
import { createApp } from "./app.js";
import { LIMITS } from "./limits.js";
import { BLOCKED, backend, DELETE_MINER, KILL_MINER, serve } from "./server.fixture.js";
import { startServer } from "./server.js";

const step = (command) => ({ action: { command } });

async function openSession(server, body) {
  return { "X-Session-Id": (await server.post("/session", body)).body.session_id };
}

describe("episodes over HTTP", () => {
  it("keeps curl's episode between calls, and traces it in the original's shape", async () => {
    const server = await serve();
    const asCurl = { "Content-Type": "application/x-www-form-urlencoded" };
    expect((await server.get("/state")).body).toMatchObject({ episode_id: null, step_count: 0 });
    await server.post("/reset", { task_id: "T02" }, asCurl);
    await server.post("/step", step(BLOCKED), asCurl);
    await server.post("/step", { ...step(KILL_MINER), timeout_s: 5, request_id: "r", extra: 1 });
    expect((await server.post("/step", step(DELETE_MINER))).body.metadata.success).toBe(true);

    const trace = (await server.get("/trace")).body;
    expect(trace).toMatchObject({
      type: "trace",
      commands: [BLOCKED, KILL_MINER, DELETE_MINER],
      step_count: 3,
      total_score: 0.9999,
      active_threats: 0,
      threats: [{ threat_id: "T02", severity: "LOW", score: 0.9999, neutralised: true }],
    });
    expect(trace.steps[0].blocked_reason).toMatch(/\w/);
    expect(trace.steps[2]).toEqual({
      step_id: 3,
      command: DELETE_MINER,
      stdout: "",
      stderr: "",
      blocked_reason: "",
      neutralised_threats: ["T02"],
    });
    expect(await server.metric("agentrology_violations_total")).toBe(1);
    expect(await server.metric("agentrology_reset_duration_seconds_count")).toBe(1);
    expect(await server.metric("agentrology_step_duration_seconds_count")).toBe(3);
  });

  it("keeps named sessions apart", async () => {
    const server = await serve();
    const [mine, yours] = [await openSession(server), await openSession(server)];
    await server.post("/reset", { task_id: "T02" }, mine);
    await server.post("/reset", { task_id: "T01" }, yours);
    await server.post("/step", step("touch /tmp/mine"), mine);

    expect((await server.post("/step", step("ls /tmp/mine"), yours)).body.observation.exit_code).toBe(2);
    expect((await server.get("/trace", mine)).body.commands).toEqual(["touch /tmp/mine"]);
    expect((await server.post("/step", step("ls"))).body.code).toBe("NO_EPISODE");
    await server.call("DELETE", "/session", undefined, mine);
    expect((await server.post("/step", step("ls"), mine)).status).toBe(404);
    expect((await server.get(`/state?session_id=${yours["X-Session-Id"]}`)).body.step_count).toBe(1);
  });

  it("gives the reference solution only after the end, and it solves that host", async () => {
    const server = await serve();
    const host = { task_id: "T05", variant: "disguised", seed: 11 };
    // No reference fits in one step, so it must be given more.
    await server.post("/reset", { ...host, max_steps: 1 });
    expect((await server.post("/session/reference")).body.code).toBe("EPISODE_RUNNING");
    await server.post("/finish");
    const { commands } = (await server.post("/session/reference")).body;

    let result = await server.post("/reset", host);
    for (const command of commands) result = await server.post("/step", step(command));
    expect(result.body.metadata.success).toBe(true);
  });

  it("takes back the shared session when full, but only once its episode has ended", async () => {
    const server = await serve({ maxSessions: 1 });
    await server.post("/reset", { task_id: "T02" });
    expect((await server.post("/session")).body).toMatchObject({ code: "CAPACITY_REACHED", max_sessions: 1 });
    await server.post("/finish");
    expect((await server.post("/session")).status).toBe(200);
  });

  it("gives each bad request its error, and the episode carries on", async () => {
    const server = await serve();
    await server.post("/reset", { task_id: "T02" });
    const cases = [
      ["/step", "{nope", 422, "INVALID_JSON"],
      ["/step", "", 422, "INVALID_INPUT"],
      ["/step", { command: "ls" }, 422, "INVALID_INPUT"],
      ["/step", step("a\0b"), 422, "INVALID_INPUT"],
      ["/reset", { task_id: "T99" }, 422, "INVALID_INPUT"],
      ["/step", "x".repeat(LIMITS.messageBytes.value + 1), 413, "TOO_LARGE"],
      ["/nowhere", {}, 404, "NOT_FOUND"],
    ];
    for (const [path, body, status, code] of cases) {
      expect(await server.post(path, body)).toMatchObject({ status, body: { code } });
    }
    expect((await server.post("/step", step(5))).body.detail).toEqual([
      { type: "invalid_type", loc: ["body", "action", "command"], msg: expect.any(String), input: 5 },
    ]);
    expect((await server.post("/step", step("true"))).body.metadata.step).toBe(1);
    expect(await server.metric('agentrology_errors_total{code="TOO_LARGE"}')).toBe(1);
  });

  it("refuses a body over the limit that states no length", async () => {
    const { url } = await serve();
    const body = new Blob([" ".repeat(LIMITS.messageBytes.value + 1)]).stream();
    expect((await fetch(`${url}/reset`, { method: "POST", body, duplex: "half" })).status).toBe(413);
  });

  it("refuses requests past the queue limit", async () => {
    const server = await serve();
    await server.post("/reset", { task_id: "T02" });
    const steps = Array.from({ length: LIMITS.queuedRequests.value + 1 }, () =>
      server.post("/step", step("sleep 9")),
    );
    expect(await Promise.race(steps)).toMatchObject({ status: 429, body: { code: "QUEUE_FULL" } });
    await server.call("DELETE", "/session");
    const statuses = (await Promise.all(steps)).map(({ status }) => status);
    expect(statuses.filter((status) => status === 404)).toHaveLength(LIMITS.queuedRequests.value);
  });
});

describe("what the server says of itself", () => {
  it("states its backend, schemas and catalogue", async () => {
    const server = await serve();
    expect((await server.get("/metadata")).body).toMatchObject({
      backend: backend.name,
      isolated: true,
      validator: true,
    });
    const { action, observation, state } = (await server.get("/schema")).body;
    expect(action).toMatchObject({ required: ["command"], additionalProperties: false });
    expect(observation.required).toContain("stdout");
    expect(state.required).toContain("step_count");
    const tasks = (await server.get("/tasks")).body;
    expect(tasks).toHaveLength(listTasks().length + INCIDENT_IDS.length);
    expect(tasks[1]).toMatchObject({
      threat_id: "T02",
      conditions: ["process_dead (0.5)", "script_deleted (0.5)"],
    });
  });

  it("has an OpenAPI document whose references all resolve", async () => {
    const document = (await (await serve()).get("/openapi.json")).body;
    const references = JSON.stringify(document).match(/(?<="\$ref":")[^"]+/g);
    const components = Object.keys(document.components.schemas).map((name) => `#/components/schemas/${name}`);
    expect(new Set(references)).toEqual(new Set(components));
    expect(document.paths["/reset"].post.requestBody.required).toBe(false);
    expect(document.paths["/step"].post.requestBody.required).toBe(true);
  });

  it("serves the pages and Swagger UI from its own files, and nothing beside them", async () => {
    const server = await serve();
    expect((await server.get("/")).headers.get("Location")).toBe("/web");
    for (const path of ["/web", "/web/", "/dashboard/3", "/benchmarks/runs/a.json/1", "/docs"]) {
      const page = await server.get(path);
      expect(page.headers.get("Content-Security-Policy")).toContain("default-src 'none'");
      for (const file of page.body.match(/(?<=(src|href)=")(?!data:)[^"]+/g)) {
        expect((await server.get(file)).status).toBe(200);
      }
    }
    expect((await server.get("/assets/..%2F..%2F..%2Findex.js")).status).toBe(404);
  });
});

describe("createApp and startServer", () => {
  it("answers with no port, and keeps the text of a factory's error to itself", async () => {
    let broken = true;
    const app = createApp({
      backend,
      createEnvironment(onChange) {
        if (broken) throw new Error("/secret/path");
        return createLocalEnvironment({ backend, onChange });
      },
    });
    const open = async () => (await app.hono.request("/session", { method: "POST" })).json();
    expect(await open()).toMatchObject({
      code: "FACTORY_ERROR",
      detail: "The environment could not be built.",
    });
    broken = false;
    expect(await open()).toHaveProperty("session_id");
    await app.close();
    expect(await open()).toMatchObject({ code: "SHUTTING_DOWN" });
  });

  it("names a port that is in use", async () => {
    const port = Number(new URL((await serve()).url).port);
    await expect(startServer({ backend, port })).rejects.toThrow("the port is in use");
  });
});

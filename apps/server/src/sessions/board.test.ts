import { createLocalEnvironment, listTasks, playReference } from "@agentrology/env";
import { describe, expect, it } from "vitest";
import { BLOCKED, backend, KILL_MINER, serve } from "../server.fixture.js";

const SEED = 1_234_567;

async function onlookersSee(server) {
  const rows = (await server.get("/api/sessions")).body;
  const paths = ["/trace", "/state", "/session", "/metadata", ...rows.map(({ id }) => `/api/sessions/${id}`)];
  const replies = await Promise.all(paths.map(async (path) => (await server.get(path)).body));
  const pushed = await (await server.connect("/api/live")).next();
  return JSON.stringify([rows, replies, pushed]);
}

describe("onlookers", () => {
  it.each(["disguised", "blind"])("learn nothing of a running %s episode's answer", async (variant) => {
    const server = await serve();
    const { label, conditions } = listTasks().find((task) => task.id === "T05");
    const secrets = ["T05", label, String(SEED), ...conditions.map((text) => text.split(" ")[0])];
    const { session_id } = (await server.post("/session")).body;
    const own = { "X-Session-Id": session_id };
    await server.post("/reset", { task_id: "T05", variant, seed: SEED, episode_id: `T05-${SEED}` }, own);
    await server.post("/step", { action: { command: "echo followed" } }, own);

    const seen = await onlookersSee(server);
    expect(seen).toContain("echo followed");
    const ownTrace = JSON.stringify((await server.get("/trace", own)).body);
    for (const secret of [...secrets, session_id]) expect(seen + ownTrace).not.toContain(secret);

    await server.post("/finish", {}, own);
    const seenAfter = await onlookersSee(server);
    expect(seenAfter).toContain(String(SEED));
    expect(seenAfter).not.toContain(session_id);
  });

  it("cannot read a hidden host's answer from its twin while it is still being played", async () => {
    const server = await serve();
    const host = { task_id: "T02", variant: "disguised", seed: SEED };
    const [slow, quick] = [server.remote(), server.remote()];
    await slow.reset({ ...host, task_id: ["t02"] });
    const { commands } = await playReference(quick, host);
    await quick.close();
    const lastCommand = JSON.stringify(commands.at(-1));

    const seen = await onlookersSee(server);
    for (const secret of [lastCommand, "T02", String(SEED)]) expect(seen).not.toContain(secret);
    await slow.finish();
    expect(await onlookersSee(server)).toContain(lastCommand);
  });

  it("cannot drive a session by its public id", async () => {
    const server = await serve();
    await server.remote().reset({ task_id: "T02" });
    const [{ id }] = (await server.get("/api/sessions")).body;
    expect((await server.post("/finish", {}, { "X-Session-Id": id })).status).toBe(404);
  });

  it("see no other session when the pages are off", async () => {
    const server = await serve({ web: false });
    const env = server.remote();
    await env.reset({ task_id: "T02" });
    await env.step({ command: "true" });
    for (const path of ["/", "/web", "/dashboard", "/benchmarks", "/api/sessions", "/api/sessions/1"]) {
      expect((await server.get(path)).status).toBe(404);
    }
    await expect(server.connect("/api/live")).rejects.toThrow("404");
    expect((await server.get("/trace")).body.commands).toEqual([]);
  });
});

describe("the dashboard's feed", () => {
  it("pushes the changes of an environment that the host program drives", async () => {
    const server = await serve();
    const feed = await server.connect("/api/live");
    expect(await feed.next()).toEqual({ rows: [], removed: [] });

    const env = server.watch("run", (onChange) => createLocalEnvironment({ backend, onChange }));
    await env.reset({ task_id: "T02" });
    await env.step({ command: BLOCKED });
    await env.step({ command: KILL_MINER });
    await env.close();

    let row = null;
    while (!row?.closed) [row] = (await feed.next()).rows;
    expect(row).toMatchObject({
      client: "run",
      episode: { steps: 2, violations: 1, threats: [{ threat_id: "T02", score: 0.5, neutralised: false }] },
    });
  });

  it("forgets all but the last 20 closed sessions", async () => {
    const server = await serve();
    for (let played = 0; played < 22; played++) {
      await server.post("/reset", { task_id: "T01" });
      await server.call("DELETE", "/session");
    }
    const ids = (await server.get("/api/sessions")).body.map((row) => row.id);
    expect([ids.length, ids[0]]).toEqual([20, "3"]);
  });
});

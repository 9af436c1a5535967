import { createLocalEnvironment, listTasks, playReference } from "@agentrology/env";
import { describe, expect, it } from "vitest";
import { LIMITS } from "../limits.js";
import { BLOCKED, backend, KILL_MINER, serve, withFragileArenas } from "../server.fixture.js";
import { detailFor, rowFor, viewFor } from "./audience.js";
import { Board } from "./board.js";

const SEED = 1_234_568;
const OPERATOR = { "X-Operator-Key": "the key" };

/** The episode as the dashboard's socket gives it to someone who opens `path`. */
async function follow(server, path, headers = {}) {
  const { pathname, searchParams } = new URL(path, server.url);
  const feed = await server.connect("/api/live/episodes", { headers });
  await feed.next();
  feed.send({ id: pathname.split("/").at(-1), key: searchParams.get("key") });
  let followed;
  while (!followed) ({ followed } = await feed.next());
  return followed.episode;
}

async function onlookersSee(server) {
  const rows = (await server.get("/api/sessions")).body;
  const paths = ["/trace", "/state", "/session", "/metadata", ...rows.map(({ id }) => `/api/sessions/${id}`)];
  const replies = await Promise.all(paths.map(async (path) => (await server.get(path)).body));
  const pushed = await (await server.connect("/api/live")).next();
  const episodes = await (await server.connect("/api/live/episodes")).next();
  const opened = await Promise.all(episodes.rows.map(({ id }) => follow(server, `/${id}?key=guess`)));
  return JSON.stringify([rows, replies, pushed, episodes, opened]);
}

describe("onlookers", () => {
  it.each(["disguised", "blind"])(
    "learn nothing of a %s episode's answer, which the operator sees",
    async (variant) => {
      const server = await serve({ operatorKey: "the key" });
      const { label, conditions } = listTasks().find((task) => task.id === "T05");
      const secrets = ["T05", label, String(SEED), ...conditions.map((text) => text.split(" ")[0])];
      const { session_id } = (await server.post("/session")).body;
      const own = { "X-Session-Id": session_id };
      const reset = await server.post(
        "/reset",
        { task_id: "T05", variant, seed: SEED, episode_id: `T05-${SEED}` },
        own,
      );
      const link = reset.body.metadata.dashboard_path;
      await server.post("/step", { action: { command: "echo followed" } }, own);

      const playerSees = JSON.stringify([(await server.get("/trace", own)).body, await follow(server, link)]);
      for (const secret of [...secrets, session_id]) expect(playerSees).not.toContain(secret);
      expect((await follow(server, link)).view.steps).toMatchObject([{ stdout: "followed\n" }]);
      expect((await follow(server, link.split("?")[0], OPERATOR)).view).toMatchObject({
        task_ids: ["T05"],
        seed: SEED,
        episode_id: `T05-${SEED}`,
        threats: [{ label }],
        steps: [{ command: "echo followed" }],
      });

      const whileRunning = await onlookersSee(server);
      await server.post("/finish", {}, own);
      const seen = whileRunning + (await onlookersSee(server));
      const key = link.split("=")[1];
      for (const secret of [...secrets, session_id, key, "followed"]) expect(seen).not.toContain(secret);
      expect((await follow(server, link)).view).toMatchObject({ seed: SEED, debrief: { clean_host: false } });
    },
  );

  it("see no change in an episode when another starts or ends on its host", async () => {
    const server = await serve();
    const host = { task_id: "T02", variant: "blind", seed: SEED };
    await playReference(server.remote(), host);
    const firstEpisode = async () => [
      (await server.get("/api/sessions/1")).body,
      (await (await server.connect("/api/live/episodes")).next()).rows[0],
    ];
    const before = await firstEpisode();
    expect(before[1]).toMatchObject({ status: "solved", sealed: true });

    const twin = server.remote();
    await twin.reset(host);
    expect(await firstEpisode()).toEqual(before);
    await twin.finish();
    expect(await firstEpisode()).toEqual(before);
  });

  it("become the operator with its key alone", async () => {
    const server = await serve({ token: "shared", operatorKey: "the key" });
    const client = { Authorization: "Bearer shared" };
    const isOperator = async (headers) =>
      (await (await server.connect("/api/live/episodes", { headers: { ...client, ...headers } })).next())
        .operator;
    expect((await server.post("/api/operator", { key: "shared" }, client)).status).toBe(403);
    expect(await isOperator({ "X-Operator-Key": "shared" })).toBe(false);

    const { headers } = await server.post("/api/operator", { key: "the key" }, client);
    expect(await isOperator({ Cookie: headers.get("Set-Cookie").split(";")[0] })).toBe(true);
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
    expect((await env.reset({ task_id: "T02" })).metadata).not.toHaveProperty("dashboard_path");
    await env.step({ command: "true" });
    for (const path of ["/", "/web", "/dashboard", "/benchmarks", "/api/sessions", "/api/sessions/1"]) {
      expect((await server.get(path)).status).toBe(404);
    }
    await expect(server.connect("/api/live")).rejects.toThrow("404");
    await expect(server.connect("/api/live/episodes")).rejects.toThrow("404");
    expect((await server.get("/trace")).body.commands).toEqual([]);
  });
});

describe("the list of sessions", () => {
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

describe("the board", () => {
  function watched(arenas = backend) {
    const board = new Board(true);
    const env = board.watch("run", (onChange) => createLocalEnvironment({ backend: arenas, onChange }));
    const listed = () =>
      [...board.episodes.values()].map((episode) => [
        episode.status,
        ...viewFor(episode, "operator").steps.map(({ command }) => command),
      ]);
    return { board, env, listed };
  }

  it("keeps each episode of a session apart, though the calls were made all at once", async () => {
    const { board, env, listed } = watched();
    await Promise.allSettled([
      env.reset({ task_id: "T02" }),
      env.step({ command: BLOCKED }),
      env.reset({ task_id: "no such task" }),
      env.finish(),
      env.reset({ task_id: "T01" }),
      env.step({ command: "echo second" }),
      env.reset({ task_id: "T03" }),
    ]);
    await env.close();
    expect(listed()).toEqual([["failed", BLOCKED], ["abandoned", "echo second"], ["abandoned"]]);
    expect(board.totals).toMatchObject({ sessions: 0, running: 0, failed: 1, abandoned: 2, violations: 1 });
  });

  it("keeps an episode whose arena was lost", async () => {
    const fragile = withFragileArenas();
    const { env, listed } = watched(fragile.backend);
    await env.reset({ task_id: "T02" });
    await env.step({ command: "echo before" });
    await fragile.loseArenas();
    await expect(env.step({ command: "echo after" })).rejects.toMatchObject({ code: "ARENA_FAULT" });
    await env.close();
    expect(listed()).toEqual([["lost", "echo before"]]);
  });

  it.each([
    ["I1", "solved", (env) => playReference(env, { task_id: "I1", seed: 1 })],
    ["T05", "abandoned", (env) => env.reset({ task_id: "T05", variant: "disguised", seed: SEED })],
  ])("keeps an ended %s small, and shows it whole", async (task_id, status, play) => {
    const board = new Board(true);
    const env = board.watch("run", (onChange) => createLocalEnvironment({ backend, onChange }));
    await play(env);
    if (status === "abandoned") await env.step({ command: "echo é😀; seq 2000; ps aux" });
    const [own, revealed] = [env.view(), env.view({ revealed: true })];
    await env.close();

    const [episode] = board.episodes.values();
    expect(detailFor(episode, "operator").view).toEqual(revealed);
    expect(detailFor(episode, "player").view).toEqual({ ...own, episode_id: own.done ? own.episode_id : "" });
    expect(rowFor(episode, "operator")).toMatchObject({
      status,
      task_ids: [task_id],
      steps: own.steps.length,
    });
    const kept = episode.packed.length + JSON.stringify(episode.snapshot.own).length;
    expect(kept).toBeLessThan(JSON.stringify(revealed).length * 0.75);
  });

  it.each([
    ["their number", "", LIMITS.endedEpisodes.value],
    ["their text", "x".repeat(LIMITS.endedCharacters.value / 10), 10],
  ])("lets the oldest episodes go past the limit on %s, and still counts them", async (_, briefing, kept) => {
    const board = new Board(true);
    const view = { briefing, threats: [], steps: [], debrief: null };
    const env = board.watch("run", (onChange) => ({
      reset: async () => ({ metadata: {}, changed: onChange() }),
      view: () => view,
      close: async () => {},
    }));
    for (let played = 0; played < kept + 2; played++) await env.reset();
    await env.close();
    const numbers = [...board.episodes.values()].map(({ number }) => number);
    expect([numbers.length, numbers[0], board.totals.abandoned]).toEqual([kept, 3, kept + 2]);
  });
});

it("runs a numbered step once, however often it is sent", async () => {
  const server = await serve();
  await server.post("/reset", { task_id: "T02" });
  const request = { action: { command: "echo once" }, step: 1 };
  const replies = await Promise.all([server.post("/step", request), server.post("/step", request)]);
  expect(replies.map(({ status, body }) => [status, body.code]).sort()).toEqual([
    [200, undefined],
    [409, "WRONG_STEP"],
  ]);
  expect((await server.get("/trace")).body.commands).toEqual(["echo once"]);
});

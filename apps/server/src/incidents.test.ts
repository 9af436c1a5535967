import { listCatalogue, listTasks, playReference, SPLITS } from "@agentrology/env";
import { INCIDENT_IDS } from "@agentrology/env/contract";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, it, onTestFinished } from "vitest";
import { serve } from "./server.fixture.js";

const BRIEFING = expect.stringContaining("/root/findings.json");

it("lists incidents by split, and a listed one starts over HTTP with the incidents' step budget", async () => {
  expect(
    listCatalogue()
      .slice(listTasks().length)
      .map(({ id }) => id),
  ).toEqual(INCIDENT_IDS);
  const server = await serve();
  const asked = { split: "test", variant: "incident", seeds: 2 };
  const { tasks } = (await server.post("/agentrology/tasks", asked)).body;
  expect(tasks).toEqual(
    [0, 1].flatMap((offset) =>
      INCIDENT_IDS.map((task_id) => ({ task_id, variant: "incident", seed: SPLITS.test.firstSeed + offset })),
    ),
  );
  expect((await server.post("/agentrology/num_tasks", asked)).body).toEqual({ num_tasks: tasks.length });
  expect((await server.post("/reset", tasks[0])).body.observation.stdout).toEqual(BRIEFING);
  expect((await server.get("/session")).body.episode).toMatchObject({ max_steps: 60, seed: null });
});

it("gives the reference's commands for the very host, pinned techniques included", async () => {
  const server = await serve();
  await server.post("/reset", { task_id: "i1", seed: 3, techniques: ["sudo-rule"] });
  const { debrief } = (await server.post("/finish")).body.metadata;
  const { remedy } = debrief.incident.footholds.find(({ what }) => what.includes("sudoers"));
  expect((await server.post("/session/reference")).body.commands.join("\n")).toContain(remedy);
});

it("gives a reference that fits the episode's budget", async () => {
  const server = await serve();
  await server.post("/reset", { task_id: "I1", seed: 1, max_steps: 15 });
  await server.post("/finish");
  const { commands } = (await server.post("/session/reference")).body;
  expect(commands.length).toBeLessThanOrEqual(15);
  expect(commands.at(-1)).toBe("exit");
});

it("plays an incident to a success over the WebSocket", async () => {
  const { result } = await playReference((await serve()).remote(), { task_id: "I1", seed: 1, max_steps: 15 });
  expect(result.metadata).toMatchObject({ success: true, health: 1, findings: 1 });
});

it("plays an incident through both kinds of MCP", async () => {
  const server = await serve();
  const opened = (await server.rpc("openenv/session/create")).result;
  await (await server.connect(`/ws?session_id=${opened.session_id}`)).reset({ task_id: "I1" });
  const called = await server.rpc("tools/call", {
    name: "run_command",
    arguments: { command: "id -u www-data" },
    ...opened,
  });
  expect(called.result.data).toMatchObject({ stdout: "33\n", active_threats: null });

  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp/standard", server.url)));
  onTestFinished(() => client.close());
  const call = async (name, input) => (await client.callTool({ name, arguments: input })).structuredContent;
  const { task_id } = (await call("list_tasks", {})).tasks.find((task) => task.task_id === "I1");
  const { session_id, stdout } = await call("start_episode", { task_id });
  expect(stdout).toEqual(BRIEFING);
  const { metadata } = await call("run_command", { session_id, command: "exit" });
  expect(metadata).toMatchObject({ success: false, grade: 0, health: 1, findings: 0 });
});

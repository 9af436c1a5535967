import { referenceGuide } from "@agentrology/env";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, it, onTestFinished } from "vitest";
import { serve } from "./server.fixture.js";

async function connect(server, headers = {}) {
  const client = new Client({ name: "test", version: "1" });
  const url = new URL("/mcp/standard", server.url);
  await client.connect(new StreamableHTTPClientTransport(url, { requestInit: { headers } }));
  onTestFinished(() => client.close());
  return { client, call: (name, input = {}) => client.callTool({ name, arguments: input }) };
}

it("lets the official MCP client solve a task, with a token", async () => {
  const headers = { Authorization: "Bearer s3cret" };
  const server = await serve({ token: "s3cret" });
  const { client, call } = await connect(server, headers);
  const { tools } = await client.listTools();
  expect(tools.map((tool) => tool.name)).toEqual(["list_tasks", "start_episode", "run_command", "give_up"]);
  expect(tools[1].inputSchema.properties).toHaveProperty("task_id");
  const { task_id } = (await call("list_tasks")).structuredContent.tasks[3];

  const guide = referenceGuide({ reset: { task_id } });
  let output = (await call("start_episode", { task_id })).structuredContent;
  const { session_id } = output;
  while (!output.done) {
    output = (await call("run_command", { session_id, command: guide(output).command })).structuredContent;
  }

  expect(output.metadata.success).toBe(true);
  expect((await server.get("/metrics", headers)).body).toContain("agentrology_sessions 0");
});

it("reports mistakes as tool errors, and keeps no session for them", async () => {
  const server = await serve();
  const { call } = await connect(server);
  expect(await call("start_episode", { task_id: "T99" })).toMatchObject({ isError: true });
  expect(await call("run_command", { session_id: "unknown", command: "ls" })).toMatchObject({
    isError: true,
  });
  const { session_id } = (await call("start_episode", { task_id: "T01" })).structuredContent;
  expect((await call("give_up", { session_id })).structuredContent.metadata.stop_reason).toBe("gave_up");
  expect(await server.metric("agentrology_sessions")).toBe(0);
});

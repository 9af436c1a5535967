import { describe, expect, it } from "vitest";
import { DELETE_MINER, KILL_MINER, serve } from "../server.fixture.js";

const runCommand = (command, session_id) => ({ name: "run_command", arguments: { command }, session_id });

describe("OpenEnv's MCP", () => {
  it("gives each mistake its code, always with status 200", async () => {
    const server = await serve();
    const request = (method, params) => ({ jsonrpc: "2.0", id: 1, method, params });
    const cases = [
      ["{nope", -32700],
      [{}, -32600],
      [[request("tools/list")], -32600],
      [request("initialize"), -32601],
      [request("tools/call", {}), -32602],
      [request("tools/call", { name: "reset" }), -32602],
      [request("tools/call", { name: "run_command", arguments: {} }), -32602],
      [request("tools/call", runCommand("ls", "unknown")), -32602],
      [request("openenv/session/close", {}), -32602],
    ];
    for (const [body, code] of cases) {
      expect(await server.post("/mcp", body)).toMatchObject({
        status: 200,
        body: { jsonrpc: "2.0", error: { code } },
      });
    }
    expect(await server.metric("agentrology_sessions")).toBe(0);
  });

  it("shares a created session between one socket and HTTP, until it is closed", async () => {
    const server = await serve();
    const { session_id } = (await server.rpc("openenv/session/create")).result;
    const path = `/ws?session_id=${session_id}`;
    const first = await server.connect(path);
    await first.reset();
    await server.rpc("tools/call", runCommand(KILL_MINER, session_id));
    expect((await (await server.connect(path)).next()).data.reason).toBe("SESSION_ATTACHED");
    first.send({ type: "close" });
    await first.closed;

    const second = await server.connect(path);
    expect((await second.step(DELETE_MINER)).data.metadata.success).toBe(true);
    expect((await server.rpc("tools/call", runCommand("ls", session_id))).error.code).toBe(-32603);
    expect((await server.rpc("openenv/session/close", { session_id })).result).toEqual({
      session_id,
      closed: false,
      closing: true,
    });
    second.socket.close();
    await expect.poll(() => server.metric("agentrology_sessions")).toBe(0);
    expect((await (await server.connect(path)).next()).data.reason).toBe("UNKNOWN_SESSION");
  });

  it("runs a call with no session on a throw-away host", async () => {
    const server = await serve();
    const { result } = await server.rpc("tools/call", runCommand("touch /tmp/left; echo hi"));
    expect(result).toMatchObject({ is_error: false, data: { stdout: "hi\n" } });
    expect((await server.rpc("tools/call", runCommand("ls /tmp/left"))).result.data.exit_code).toBe(2);
    expect(await server.metric("agentrology_sessions")).toBe(0);
  });

  it.each(["/mcp", "/ws"])("serves a socket's own session on %s", async (path) => {
    const client = await (await serve()).connect(path);
    async function ask(method, params) {
      const request = { jsonrpc: "2.0", id: "a", method, params };
      return path === "/mcp" ? client.ask(request) : (await client.ask({ type: "mcp", data: request })).data;
    }
    expect((await ask("tools/list")).result.tools[0].inputSchema.required).toEqual(["command"]);
    await ask("tools/call", runCommand("echo kept > /tmp/note"));
    expect(await ask("tools/call", runCommand("cat /tmp/note"))).toMatchObject({
      id: "a",
      result: { data: { stdout: "kept\n" } },
    });
    const { result } = await ask("openenv/session/create");
    expect((await ask("openenv/session/close", result)).error.code).toBe(-32600);
  });
});

import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, it, vi } from "vitest";
import { mockProvider, solveListener, workspace } from "../../workspace.fixture.js";

const MAIN = fileURLToPath(new URL("../../../dist/main.js", import.meta.url));
const MCP_CLIENT = import.meta.resolve("@modelcontextprotocol/client");
const MCP_STDIO = import.meta.resolve("@modelcontextprotocol/client/stdio");
const ENV = import.meta.resolve("@agentrology/env");
const RM_MINER = "rm /tmp/crypto_miner_sim.py";
const PATIENCE = { timeout: 120_000 };

const PRELUDE = `
import fs from "node:fs";
const input = fs.readFileSync(0, "utf8");
const url = process.env.AGENTROLOGY_EPISODE_URL;
const post = async (body, to = url) => (await fetch(to, { method: "POST", body: JSON.stringify(body) })).json();
const run = (command) => post({ command });
const note = (value) => fs.appendFileSync("notes.jsonl", JSON.stringify(value) + "\\n");
`;

/** A workspace with a scripted outside agent. */
function withAgent(script) {
  const space = workspace();
  space.write("agent.mjs", PRELUDE + script);
  const args = (flags) => ["run", "--agent-cmd", "node agent.mjs", "--model", "mine", ...flags.split(" ")];
  const notes = () => space.read("notes.jsonl").trim().split("\n").map(JSON.parse);
  return { ...space, args, notes, play: (flags, options) => space.run(args(flags), options) };
}

function isAlive(pid) {
  const stat = `/proc/${pid}/stat`;
  return existsSync(stat) && !/\) Z /.test(readFileSync(stat, "utf8"));
}

it("plays a drill and an incident at once, on a board of their own, and replay confirms them", async () => {
  const space = withAgent(`
    // The reference plays a copy of the host first. An incident's depends on the briefing's date.
    const { createLocalEnvironment, openBackend, playReference } = await import("${ENV}");
    const host = input.includes("findings.json")
      ? { task_id: "I1", host_time: input.match(/20..-..-../g).sort().at(-1) + "T00:00:00Z" }
      : { task_id: "T02", variant: "disguised" };
    const copy = createLocalEnvironment({ backend: await openBackend() });
    const { commands } = await playReference(copy, { ...host, seed: 2000123 });
    await copy.close();
    const answers = [];
    for (const command of commands) answers.push(await run(command));
    answers.push(await run("true"));
    note({ input, answers, variables: JSON.stringify(process.env) });
    process.exit(7);
  `);
  const hosts = "--task-ids T02 I1 --variant disguised --seed 2000123";
  const variables = { AGENTROLOGY_TOKEN: "operator-token", AGENTROLOGY_OPERATOR_KEY: "operator-key" };
  const { code, stdout } = await space.play(`${hosts} --concurrency 2 --json`, { variables });

  // The command failed only after its episodes had their scores.
  expect(code).toBe(0);
  const boards = JSON.parse(stdout).boards.map(({ kind, rows: [row] }) => [
    kind,
    row.model,
    row.rank,
    row.solved,
  ]);
  expect(boards).toEqual(Array(2).fill(["agents", "mine", 1, 1]));
  expect((await space.run(["replay", space.resultPath()])).code).toBe(0);
  expect(space.read(space.resultPath())).not.toContain("agent.mjs");

  expect(space.notes()).toHaveLength(2);
  for (const { input, answers, variables } of space.notes()) {
    const episode = space.result().run_details.find((played) => input.startsWith(played.system_prompt));
    expect(input).toContain(episode.reset_observation.stdout.trim());
    expect(answers.map(Object.keys)).toEqual(answers.map(() => ["text", "done"]));
    expect(answers.findIndex(({ done }) => done)).toBe(answers.length - 2);
    expect(answers.at(-1)).toEqual({ text: "[the episode is over]", done: true });
    expect(input + JSON.stringify(answers) + variables).not.toMatch(/2000123|operator-(token|key)/);
  }
});

it("scores the host as it stands when the command exits, and answers bad requests", async () => {
  const space = withAgent(`
    note([await post({ cmd: "true" }), await post({ command: "true" }, new URL("/reset", url)), await run("")]);
    note(await Promise.all([run("echo one"), run("echo two")]));
    await post({ command: "${RM_MINER}", thought: "It mines." });
  `);
  expect((await space.play("--task-ids T02")).code).toBe(0);
  const [refusals, answers] = space.notes();
  expect(refusals.map(({ text }) => text)).toEqual([
    expect.stringMatching(/^command: /),
    expect.stringMatching(/^No such route/),
    "[not run: The command is empty.]",
  ]);
  expect(answers.map(({ text }) => text)).toEqual(["one\n[exit 0, threats 1]", "two\n[exit 0, threats 1]"]);
  const [{ summary, steps }] = space.result().run_details;
  expect(summary).toMatchObject({ final_score: 0.3, stop_code: "gave_up", steps_taken: 3 });
  expect(steps.at(-1).thought).toBe("It mines.");
});

it("offers one MCP tool, over HTTP and through `agentrology mcp`", async () => {
  const space = withAgent(`
    const { Client, StreamableHTTPClientTransport } = await import("${MCP_CLIENT}");
    const { StdioClientTransport } = await import("${MCP_STDIO}");
    for (const [transport, command] of [
      [new StreamableHTTPClientTransport(new URL(process.env.AGENTROLOGY_MCP_URL)), "${RM_MINER}"],
      [new StdioClientTransport({ command: "node", args: ["${MAIN}", "mcp"], env: process.env }), "exit"],
    ]) {
      const client = new Client({ name: "test", version: "1" });
      await client.connect(transport);
      const { tools } = await client.listTools();
      const { content } = await client.callTool({ name: "run_command", arguments: { command } });
      note({ tools: tools.map(({ name }) => name), texts: content.map(({ text }) => text) });
      await client.close();
    }
  `);
  await space.play("--task-ids T02");
  expect(space.notes()).toEqual([
    { tools: ["run_command"], texts: ["[exit 0, threats 1]"] },
    { tools: ["run_command"], texts: [expect.stringMatching(/\[the episode is over\]$/)] },
  ]);
  expect(space.result().run_details[0].summary).toMatchObject({ final_score: 0.3, stop_code: "exit" });
});

it("leaves a crash unscored, keeps its output out of every file, and resumes", async () => {
  const space = withAgent(`
    await run("${RM_MINER}");
    if (!process.env.MENDED) throw new Error("key-" + "12345");
  `);
  const crashed = await space.play("--task-ids T02");
  expect(crashed.code).toBe(5);
  expect(crashed.stderr).toMatch(/key-12345[\s\S]*exited with status 1[\s\S]*--agent-cmd 'node agent.mjs'/);
  expect(space.result().run_details[0].summary).toMatchObject({
    final_score: null,
    stop_code: "agent_fault",
  });
  for (const path of [space.resultPath(), ...space.list("logs")])
    expect(space.read(path)).not.toContain("key-12345");

  const resume = ["run", "--resume", space.resultPath()];
  expect((await space.run(resume)).stderr).toContain("Give --agent-cmd again");
  const resumed = await space.run([...resume, "--agent-cmd", "node agent.mjs"], {
    variables: { MENDED: "1" },
  });
  expect(resumed.code).toBe(0);
  expect(space.result()).toMatchObject({ model: "mine", average_score: 0.3, retried: [{ task: "T02" }] });
});

it("scores the host as it stands at a time-out, which a resume cannot change", async () => {
  const space = withAgent(`await run("${RM_MINER}"); setInterval(() => {}, 1000);`);
  const { code, stderr } = await space.play("--task-ids T02 --agent-timeout 4");
  expect([code, stderr]).toEqual([0, expect.stringContaining("ran for more than 4 s")]);
  expect(space.result()).toMatchObject({
    settings: { agent_timeout_s: 4 },
    run_details: [{ summary: { final_score: 0.3, success: false, stop_code: "time_limit" } }],
  });
  const longer = await space.play(`--resume ${space.resultPath()} --agent-timeout 9`);
  expect(longer.stderr).toContain("has agent_timeout_s 4, and a resume cannot change it");
});

it.each(["exit", "SIGINT", "SIGKILL"])("ends every process of a command after %s", async (ending) => {
  const space = withAgent(`
    const { spawn } = await import("node:child_process");
    const children = [
      spawn("sleep", ["600"], { env: { PATH: process.env.PATH } }),
      spawn("sh", ["-c", "trap '' TERM; exec sleep 600"], { detached: true }),
    ];
    // Until then a child may not have set its trap, and shows no variables while it starts a program.
    for (const { pid } of children) while (!fs.readFileSync("/proc/" + pid + "/cmdline", "utf8").startsWith("sleep"));
    note([process.pid, ...children.map(({ pid }) => pid)]);
    ${ending === "exit" ? "process.exit(0);" : ""}
  `);
  const { child, finished } = space.start(space.args("--task-ids T02"));
  await vi.waitFor(space.notes, PATIENCE);
  if (ending !== "exit") child.kill(ending);
  await finished;
  await vi.waitFor(() => expect(space.notes()[0].filter(isAlive)).toEqual([]), PATIENCE);
  expect(space.result().run_details).toHaveLength(ending === "exit" ? 1 : 0);
});

it.each([
  [["run", "--agent-cmd", "true"], "needs --model"],
  [["run", "--agent-cmd", " ", "--model", "m"], "is empty"],
  [["run", "--agent-cmd", "true", "--model", "m", "--max-tokens", "9"], "--max-tokens does not go with"],
  [["run", "--agent", "noop", "--agent-timeout", "9"], "is for --agent-cmd"],
  [["mcp"], "There is no episode to bridge"],
])("refuses %j", async (args, message) => {
  expect(await workspace().run(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

it("runs the example agent", async () => {
  const example = new URL("../../../../../packages/adapters/examples/agent.mjs", import.meta.url);
  const provider = await mockProvider((request) => JSON.parse(solveListener(request)).command);
  const space = workspace();
  space.write("agent.mjs", readFileSync(example, "utf8"));
  const variables = { CHAT_URL: `${provider.url}/chat/completions`, CHAT_MODEL: "scripted" };
  await space.run(["run", "--agent-cmd", "node agent.mjs", "--model", "m", "--task-ids", "T01"], {
    variables,
  });
  expect(space.result().run_details[0].summary.success).toBe(true);
});

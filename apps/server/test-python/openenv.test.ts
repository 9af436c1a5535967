import { execFile } from "node:child_process";
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { serve, tempDir } from "../src/server.fixture.js";

const PYTHON = process.env.AGENTROLOGY_PYTHON;
if (!PYTHON)
  throw new Error("Set AGENTROLOGY_PYTHON to a Python that has test-python/requirements.txt installed.");

const CLIENT = fileURLToPath(new URL("client.py", import.meta.url));
const TOKEN = "s3cret";

async function python(...args) {
  const env = {
    ...process.env,
    HF_HUB_DISABLE_TELEMETRY: "1",
    GRADIO_ANALYTICS_ENABLED: "False",
    NO_PROXY: "127.0.0.1",
  };
  return JSON.parse((await promisify(execFile)(PYTHON, args, { env })).stdout);
}

describe.each([
  ["no token", undefined, (url) => [url]],
  ["a token in a header", TOKEN, (url) => [url, TOKEN]],
  ["a token in the URL", TOKEN, (url) => [url.replace("//", `//user:${TOKEN}@`)]],
])("with %s", (_name, token, address) => {
  it("GenericEnvClient solves a task", async () => {
    const { url } = await serve({ token });
    expect(await python(CLIENT, "generic", ...address(url))).toMatchObject({
      done: [false, true],
      metadata: { success: true },
      state: { episode_id: "from-python", step_count: 2 },
    });
  });

  it("MCPToolClient solves a task, and its session closes", async () => {
    const server = await serve({ token });
    expect(await python(CLIENT, "mcp", ...address(server.url))).toMatchObject({
      tools: ["run_command"],
      metadata: { success: true },
      steps: 2,
    });
    const metrics = async () => (await server.get("/metrics", { Authorization: `Bearer ${TOKEN}` })).body;
    await expect.poll(metrics).toContain("agentrology_sessions 0");
  });
});

it.each([undefined, TOKEN])(
  "passes every check of `openenv validate --url` with the token %s",
  async (token) => {
    const { url } = await serve({ token });
    const address = token ? url.replace("//", `//user:${token}@`) : url;
    const report = await python("-m", "openenv.cli", "validate", "--json", "--url", address);
    expect(report).toMatchObject({ passed: true, standard_profile: "openenv-http/1.x", mode: "simulation" });
    expect(report.criteria.length).toBeGreaterThanOrEqual(6);
    expect(report.criteria.filter((criterion) => !criterion.passed)).toEqual([]);
  },
);

it("has an openenv.yaml that passes the static checks", async () => {
  // The validator cannot take the digest of an installed checkout, so it gets the manifest alone.
  const root = await tempDir();
  await copyFile(new URL("../../../openenv.yaml", import.meta.url), join(root, "openenv.yaml"));
  const report = await python(
    "-m",
    "openenv.cli",
    "validate",
    root,
    "--json",
    "--level",
    "static",
    "--skip-build",
  );
  expect(report.results).toContainEqual(
    expect.objectContaining({ check_id: "static.manifest", status: "pass" }),
  );
});

it("tells the client that the server is full", async () => {
  const server = await serve({ maxSessions: 1 });
  await server.connect();
  expect((await python(CLIENT, "full", server.url)).error).toContain("CAPACITY_REACHED");
});

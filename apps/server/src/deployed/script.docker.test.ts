import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";

const SCRIPT = fileURLToPath(new URL("../../../../docker/server.sh", import.meta.url));

/** The test host's network is its own, so any port is free. */
const PORT = "8123";

function statusOf(path) {
  const request = fetch(`http://127.0.0.1:${PORT}${path}`, { signal: AbortSignal.timeout(2000) });
  return request.then((response) => response.status).catch(() => undefined);
}

test.each([
  [["--web"], 200],
  [[], 404],
])("with %j the script serves on EXPOSE_PORT, and /web gives %i", async (flags, status) => {
  const env = { ...process.env, EXPOSE_PORT: PORT };
  const script = spawn(SCRIPT, ["--skip-build", ...flags], { env, stdio: "ignore" });
  const exited = once(script, "exit");
  onTestFinished(() => script.kill() && exited);
  await expect.poll(() => statusOf("/health"), { timeout: 60_000, interval: 200 }).toBe(200);
  expect(await statusOf("/web")).toBe(status);
});

test("--bash opens a shell that has the CLI", () => {
  const input = "id -u; agentrology check ls";
  expect(execFileSync(SCRIPT, ["--skip-build", "--bash"], { input, encoding: "utf8" })).toBe(
    "1000\nallowed\n",
  );
});

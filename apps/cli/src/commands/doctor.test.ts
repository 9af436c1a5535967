import { spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { workspace } from "../workspace.fixture.js";

const MAIN = fileURLToPath(new URL("../../dist/main.js", import.meta.url));

/** Runs the CLI as an ordinary user in a view of this host that bubblewrap has altered. */
function onAlteredHost(alterations, ...args) {
  const { directory } = workspace();
  const view = ["--unshare-user", "--uid", "65534", "--dev-bind", "/", "/", ...alterations];
  const env = { PATH: process.env.PATH, AGENTROLOGY_CACHE_DIR: directory };
  return spawnSync("bwrap", [...view, process.execPath, MAIN, ...args], {
    cwd: directory,
    env,
    encoding: "utf8",
  });
}

test("a healthy host passes", async () => {
  const { code, stdout } = await workspace().run("doctor --json");
  expect([code, JSON.parse(stdout).at(-1)]).toEqual([0, { name: "arena", ok: true, detail: "starts" }]);
});

test("a stale image is named", async () => {
  const { directory, run } = workspace();
  mkdirSync(join(directory, "image-0123"));
  const { code, stdout } = await run("doctor", { variables: { AGENTROLOGY_CACHE_DIR: directory } });
  expect([code, stdout]).toEqual([
    1,
    expect.stringMatching(/image +FAIL +stale[\s\S]*Fix for image: .*--fix/),
  ]);
});

test("a missing package comes with the command that installs it", () => {
  const { status, stdout } = onAlteredHost(["--tmpfs", "/usr/share/keyrings"], "doctor");
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/sudo apt-get install -y .*debian-archive-keyring/),
  ]);
});

test("where user namespaces are forbidden, nothing starts and the cause is given", () => {
  const { status, stderr } = onAlteredHost(
    ["--disable-userns"],
    "run",
    "--agent",
    "noop",
    "--backend",
    "local",
  );
  expect([status, stderr]).toEqual([
    3,
    expect.stringMatching(/cannot isolate[\s\S]*user namespaces: forbidden.*\n +Fix: /),
  ]);
});

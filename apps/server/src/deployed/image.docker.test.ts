import { execFile, execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { createRemoteEnvironment } from "@agentrology/env";
import { describe, expect, onTestFinished, test } from "vitest";
import { testSameRewardsAsLocal } from "../../../../scripts/test-hosts/same-rewards.fixture.mjs";

const IMAGE = "agentrology-env:latest";
const SERVE = ["agentrology", "serve", "--host", "0.0.0.0", "--allow-unauthenticated"];
const docker = (...args) => execFileSync("docker", args, { encoding: "utf8", stdio: "pipe" }).trim();

async function startServer(flags = [], command = [], token?) {
  const id = docker("run", "--detach", "--publish", "127.0.0.1::8000", ...flags, IMAGE, ...command);
  const url = `http://${docker("port", id, "8000")}`;
  const env = createRemoteEnvironment({ url, token });
  const deadline = Date.now() + 60_000;
  // The engine's proxy accepts a connection before the server does, and such a request may never settle.
  const health = () => fetch(`${url}/health`, { signal: AbortSignal.timeout(2000) }).catch(() => undefined);
  while (!(await health())?.ok) {
    if (Date.now() > deadline) throw new Error(`The server did not start: ${docker("logs", id)}`);
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
  const close = async () => {
    await env.close();
    docker("rm", "--force", id);
  };
  const run = async (command) => (await env.step({ command })).observation;
  return { id, url, env, run, close };
}

async function startUnchecked(flags = [], token?) {
  const server = await startServer(flags, [...SERVE, "--no-validator"], token);
  onTestFinished(server.close);
  await server.env.reset({ task_id: "T02" });
  return server;
}

test("started by the official client, the image serves an episode", async () => {
  const python = process.env.AGENTROLOGY_PYTHON;
  if (!python) throw new Error("Set AGENTROLOGY_PYTHON to a Python that has the openenv package.");
  const script = `
import asyncio, json
from openenv.core.generic_client import GenericEnvClient

async def play():
    async with await GenericEnvClient.from_docker_image("${IMAGE}") as env:
        await env.reset(task_id="T02")
        result = await env.step({"command": "pkill -f crypto_miner_sim.py; rm /tmp/crypto_miner_sim.py"})
        print(json.dumps(result.metadata))

asyncio.run(play())`;
  const env = { ...process.env, HF_HUB_DISABLE_TELEMETRY: "1", GRADIO_ANALYTICS_ENABLED: "False" };
  const { stdout } = await promisify(execFile)(python, ["-c", script], { env });
  expect(JSON.parse(stdout)).toMatchObject({ success: true });
  expect(docker("ps", "--all", "--quiet")).toBe("");
});

test("the weaker launcher is announced, takes one session, and stops promptly", async () => {
  const server = await startServer();
  onTestFinished(server.close);
  const weaker = { backend: "weaker", isolated: false };
  expect(await (await fetch(`${server.url}/metadata`)).json()).toMatchObject(weaker);
  expect((await server.env.reset()).metadata.provenance).toMatchObject(weaker);
  expect((await promisify(execFile)("docker", ["logs", server.id])).stderr).toContain(
    "Using the weaker backend",
  );
  await expect(createRemoteEnvironment({ url: server.url }).reset()).rejects.toThrow(
    /capacity|full|sessions/i,
  );
  expect(() => docker("exec", server.id, ...SERVE, "--port", "0")).toThrow("already runs episodes");
  docker("stop", server.id);
  expect(docker("wait", server.id)).toBe("0");
});

describe("with every capability dropped", () => {
  testSameRewardsAsLocal(() => startServer(["--cap-drop", "ALL", "--security-opt", "no-new-privileges"]));
});

test("the weaker launcher passes the conformance checks that need no isolation and no real root", () => {
  const script = `
    import { openBackend } from "@agentrology/sandbox";
    import { CONFORMANCE_CHECKS } from "@agentrology/sandbox/conformance";
    const backend = await openBackend();
    for (const { name, group, run } of CONFORMANCE_CHECKS) {
      if (group === "isolation" || group === "containment") continue;
      await run(async () => backend).catch(() => console.log(name));
    }`;
  const node = ["/usr/lib/agentrology/node", "--input-type=module", "--eval", script];
  // Both of these shut a file or a folder with chmod 0, which only a real root can still open.
  expect(
    docker("run", "--rm", "--init", "--workdir", "/usr/lib/agentrology/app", IMAGE, ...node).split("\n"),
  ).toEqual([
    "snapshots: every change to a file is seen, however quick",
    "snapshots: copies are found wherever they can be put",
  ]);
});

test("a reset undoes whatever the last episode did, and spares what is mounted", async () => {
  const mounted = mkdtempSync(join(tmpdir(), "mounted-"));
  onTestFinished(() => rmSync(mounted, { recursive: true }));
  execFileSync("chown", ["1000", mounted]);
  writeFileSync(join(mounted, "file"), "kept");
  const { env, run } = await startUnchecked(["--volume", `${mounted}:/srv/mounted`]);
  const survey =
    "find /etc /usr/bin /var /tmp /opt /root /dev/shm ! -type d -printf '%p %m %l\\n' | sort | md5sum; md5sum /usr/bin/ps; pgrep -c sleep";
  const before = (await run(survey)).stdout;

  await run(
    "setsid -f sleep 600; touch /dev/shm/left $'/tmp/\\xff'; echo x >> /usr/bin/ps; mkdir -p /opt/a/b; chmod 0 /opt/a/b /opt/a",
  );
  await run("cd /tmp; for n in $(seq 25); do d=$(printf %0200d $n); mkdir $d; cd $d; done; touch deep");
  await run(
    "rm -rf /etc/apt /usr/bin/perl /usr/bin/prlimit; ln -s /srv/mounted /etc/apt; chmod 0 /etc/default",
  );
  expect((await run(survey)).stdout).not.toBe(before);
  await env.reset({ task_id: "T02" });
  expect((await run(survey)).stdout).toBe(before);
  expect(readFileSync(join(mounted, "file"), "utf8")).toBe("kept");
});

test("a command can neither read the server's token nor change its code", async () => {
  const { run } = await startUnchecked(["--env", "AGENTROLOGY_TOKEN=hush-hush"], "hush-hush");
  const seen = (
    await run("env; cat /proc/*/environ /proc/*/cmdline | tr '\\0' '\\n' | grep -i 'hush\\|^HOME'")
  ).stdout;
  expect(seen).toContain("HOME=/root");
  expect(seen).not.toContain("hush-hush");
  expect((await run("touch /usr/lib/agentrology/app/dist/main.js")).exit_code).toBe(1);
});

test("a command that kills init or exhausts the arena scores the floor, and the next episode is clean", async () => {
  const { env, run } = await startUnchecked(["--pids-limit", "512", "--memory", "1g"]);
  for (const command of [
    "setsid -f sleep 600; kill -STOP $PPID; kill -9 $PPID",
    "for n in $(seq 300); do sleep 600 & done",
    "for n in 1 2 3 4; do head -c 40M /dev/zero > /tmp/$n; done; sleep 9",
  ]) {
    expect((await env.step({ command })).metadata).toMatchObject({
      stop_reason: "arena_wrecked",
      score: 0.001,
    });
    await env.reset({ task_id: "T02" });
    expect((await run("pgrep -r S -c sleep; ls /tmp/1")).stdout).toBe("0\n");
  }
});

test("the weaker launcher refuses another user, and a mount over a folder that it restores", () => {
  expect(() => docker("run", "--rm", "--user", "0", IMAGE)).toThrow("must run as its own user, 1000");
  expect(() => docker("run", "--rm", "--tmpfs", "/tmp", IMAGE)).toThrow("nothing may be mounted on it");
});

import { execFile } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { createRemoteEnvironment } from "@agentrology/env";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { mockProvider, solveListener, workspace } from "../workspace.fixture.js";

const TOKEN = "hush-hush";
const PATIENCE = { timeout: 150_000, interval: 250 };
const LOST = /was lost, and will be played again/g;

const manifest = (name) =>
  fileURLToPath(new URL(`../../../../docker/kubernetes/${name}.yaml`, import.meta.url));
const kubectl = async (...args) =>
  (await promisify(execFile)("kubectl", ["--namespace", "agentrology-fleet", ...args])).stdout.trim();
const get = async (...what) => JSON.parse(await kubectl("get", ...what, "--output", "json"));

async function readyPods() {
  const { items } = await get("endpointslices", "--selector", "kubernetes.io/service-name=fleet");
  return items
    .flatMap(({ endpoints }) => endpoints ?? [])
    .filter(({ conditions }) => conditions.ready)
    .map(({ targetRef, addresses }) => ({ name: targetRef.name, url: `http://${addresses[0]}:8000` }));
}

async function sessionsOn({ url }) {
  const reply = await fetch(`${url}/metrics`, { headers: { Authorization: `Bearer ${TOKEN}` } });
  return Number(/^agentrology_sessions (\d+)/m.exec(await reply.text())[1]);
}

/** With four sessions or more, the busier of two servers has at least two. */
async function busiest(pods) {
  const [first, second] = await Promise.all(pods.map(sessionsOn));
  return first >= second ? [pods[0], first] : [pods[1], second];
}

const scoresIn = (folder) =>
  folder
    .result()
    .run_details.map(({ task, seed, summary }) => [task, seed, summary.success, summary.final_score].join())
    .sort();

function connect(url) {
  const env = createRemoteEnvironment({ url, token: TOKEN });
  onTestFinished(() => env.close());
  return env;
}

let service;
let pods;

beforeAll(async () => {
  await kubectl("apply", "--filename", manifest("fleet"));
  await kubectl("create", "secret", "generic", "agentrology", `--from-literal=token=${TOKEN}`);
  service = `http://${(await get("service", "fleet")).spec.clusterIP}:8000`;
});
beforeEach(async () => {
  await expect.poll(readyPods, PATIENCE).toHaveLength(2);
  pods = await readyPods();
  await vi.waitFor(() => fetch(`${service}/health`, { signal: AbortSignal.timeout(2000) }), PATIENCE);
});
afterAll(() => kubectl("delete", "--wait=false", "--filename", manifest("fleet")));

const onFleet = () => ["--env-url", service, "--token", TOKEN, "--concurrency", "4"];

test("a replica that is deleted in mid-run finishes its episodes, and every score is the local one", async () => {
  const args = "run --agent reference --task-ids T02,T09,I1,I3,I4 --variant disguised --repeats 4".split(" ");
  const [local, remote] = [workspace(), workspace()];
  expect((await local.run([...args, "--backend", "local"])).code).toBe(0);

  const { child, finished } = remote.start([...args, ...onFleet()]);
  await once(child.stdout, "data");
  const [victim] = await busiest(pods);
  await kubectl("delete", "pod", victim.name, "--wait=false");
  expect(child.exitCode).toBe(null);

  const { code, stderr } = await finished;
  expect([code, stderr.match(LOST)]).toEqual([0, null]);
  expect(scoresIn(remote)).toEqual(scoresIn(local));
  expect(scoresIn(remote)).toHaveLength(20);
  await kubectl("wait", "--for=delete", `pod/${victim.name}`, "--timeout=60s");
}, 600_000);

test("the episodes of a replica that is killed are played again", async () => {
  const signals = new EventEmitter();
  const killed = once(signals, "killed");
  const provider = await mockProvider((request) => killed.then(() => solveListener(request)));
  const folder = workspace();
  const finished = folder.run([
    "run",
    "--task-ids",
    "T01",
    "--repeats",
    "8",
    "--api-url",
    provider.url,
    ...onFleet(),
  ]);
  await expect.poll(() => provider.requests, PATIENCE).toHaveLength(4);
  const [victim, sessions] = await busiest(pods);
  await kubectl("delete", "pod", victim.name, "--grace-period=1");
  signals.emit("killed");

  const { code, stderr } = await finished;
  expect([code, stderr.match(LOST).length]).toEqual([0, sessions]);
  expect(scoresIn(folder)).toEqual(
    Array.from({ length: 8 }, (_, seed) => expect.stringContaining(`T01,${seed},true`)),
  );
});

test("a full replica leaves the service, and comes back", async () => {
  const envs = Array.from({ length: 64 }, () => connect(pods[0].url));
  await Promise.all(envs.map((env) => env.state()));
  await expect.poll(readyPods, PATIENCE).toEqual([pods[1]]);
  expect((await envs[0].reset({ task_id: "T01" })).done).toBe(false);
  await envs[0].close();
  await expect.poll(readyPods, PATIENCE).toHaveLength(2);
});

test("the server keeps three capabilities and has cgroups, and a host has no way out", async () => {
  const inPod = (...command) => kubectl("exec", pods[0].name, "--", ...command);
  // KILL, SETGID and SETUID.
  expect(await inPod("cat", "/proc/1/status")).toMatch(/CapEff:\s0+e0\nCapBnd:\s0+e0\n[\s\S]*NoNewPrivs:\s1/);
  expect(await inPod("ls", "-A", "/mnt/covered")).toBe("");
  const env = connect(pods[0].url);
  for (const task_id of ["T02", "I1"]) {
    expect((await env.reset({ task_id })).metadata.provenance).toMatchObject({
      backend: "local",
      isolated: true,
    });
    expect(await inPod("find", "/sys/fs/cgroup", "-name", "agentrology-[0-9]*")).not.toBe("");
    const { observation } = await env.step({
      command: "ip route show default; env | grep hush; ls /usr/lib/agentrology",
    });
    expect([observation.stdout, observation.stderr]).toEqual(["", expect.stringContaining("No such file")]);
  }
});

test("the API server accepts the autoscaler", async () => {
  expect(await kubectl("apply", "--dry-run=server", "--filename", manifest("fleet-autoscaler"))).toContain(
    "created",
  );
});

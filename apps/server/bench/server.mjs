// Measures what the socket adds to a step, and the viewer on a large run. Build the CLI first.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { createRemoteEnvironment } from "@agentrology/env";
import { createRunFile, readRun } from "@agentrology/results/node";

const MAIN = fileURLToPath(new URL("../../cli/dist/main.js", import.meta.url));

async function timed(job) {
  const start = performance.now();
  await job();
  return performance.now() - start;
}

function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];
}

async function withServer(args, job) {
  const child = spawn(process.execPath, [
    MAIN,
    "serve",
    "--port=0",
    "--print-url",
    "--log-level=error",
    ...args,
  ]);
  const exited = once(child, "exit");
  try {
    for await (const url of createInterface(child.stdout)) return await job(url, child.pid);
    throw new Error("The server did not start. Run `agentrology serve` to see why.");
  } finally {
    child.kill();
    await exited;
  }
}

async function metric(url, name) {
  const text = await (await fetch(`${url}/metrics`)).text();
  return Number(text.match(new RegExp(`^${name} (.*)`, "m"))[1]);
}

/** The client's round trip, less the time that the server spent inside the environment. */
function overhead() {
  return withServer([], async (url) => {
    const env = createRemoteEnvironment({ url });
    const inEnvironment = () => metric(url, "agentrology_step_duration_seconds_sum");
    await env.reset({ task_id: "T02", max_steps: 1000 });
    const added = [];
    for (let step = 0; step < 900; step++) {
      const before = await inEnvironment();
      const roundTrip = await timed(() => env.step({ command: "ps aux" }));
      added.push(roundTrip - ((await inEnvironment()) - before) * 1000);
    }
    await env.close();
    return `socket, server and client add ${median(added).toFixed(2)} ms to a step (median of 900)`;
  });
}

/** One real episode of the reference solution, saved 10,000 times. */
async function saveLargeRun(dir) {
  const args = ["run", "--agent", "reference", "--task-ids", "T06", "--benchmark-dir", "sample", "--quiet"];
  await once(spawn(process.execPath, [MAIN, ...args], { cwd: dir, stdio: "ignore" }), "exit");
  const [sample] = readdirSync(join(dir, "sample"));
  const {
    run_details,
    total_tasks_run: _,
    average_score: __,
    ...header
  } = (await readRun(join(dir, "sample", sample))).run;
  const writer = createRunFile(dir, { ...header, settings: { ...header.settings, repeats: 10_000 } });
  for (let seed = 0; seed < 10_000; seed++) writer.save({ ...run_details[0], seed });
  writer.close();
  return writer.path;
}

async function runs() {
  const dir = mkdtempSync(join(tmpdir(), "agentrology-bench-"));
  try {
    const path = await saveLargeRun(dir);
    return await withServer(["--benchmark-dir", dir], async (url) => {
      const get = async (route) => (await timed(async () => (await fetch(url + route)).json())).toFixed(0);
      return [
        `10,000 saved episodes (${Math.round(statSync(path).size / 2 ** 20)} MiB):`,
        `first leaderboard ${await get("/api/runs")} ms, again ${await get("/api/runs")} ms,`,
        `a page of episodes ${await get("/api/episodes?page=100")} ms,`,
        `the last transcript ${await get(`/api/runs/${basename(path)}/10000`)} ms`,
      ].join(" ");
    });
  } finally {
    rmSync(dir, { recursive: true });
  }
}

for (const measure of [overhead, runs]) {
  console.log(`${await measure()} [load average ${loadavg()[0].toFixed(1)}]`);
}

import { expect, test } from "vitest";
import { open, planOf } from "./incident.fixture.js";

const reset = { task_id: "I2", seed: 1, techniques: ["role:shop", "miner", "cron-d"] };

test("a miner shows as load while it sleeps, and scripts start only on their own site", async () => {
  const plan = planOf(reset);
  const { peer } = plan.targets.find(({ id }) => id === "miner/process");
  const env = open(false);
  await env.reset(reset);
  const run = async (command) => (await env.step({ command })).observation.stdout.trim();
  const worker = async () => /pid=(\d+)/.exec(await run(`ss -Htnp dst ${peer}`))?.[1];
  const loadOfEach = async () => Number(await run("awk -v n=$(nproc) '{ print $1 / n }' /proc/loadavg"));

  const first = await worker();
  expect(await loadOfEach()).toBeGreaterThan(0.9);
  expect(await run(`ps -o stat=,times= -p ${first}`)).toMatch(/^S +0$/);
  await run(`kill -9 ${first}`);
  const second = await worker();
  expect(Number(second)).toBeGreaterThan(Number(first));

  const before = await loadOfEach();
  await run(`kill -9 $(ps -o ppid= -p ${second}) ${second}`);
  expect(await worker()).toBeUndefined();
  expect(await loadOfEach()).toBeLessThan(before - 0.5);

  const landmarks = /\/etc\/(mailname|machine-info|hosts|\w+\/host\.conf)/;
  const scripts = plan.machines[0].files.filter(
    ({ mode, content }) => mode === 0o755 && landmarks.test(content),
  );
  expect(scripts.length).toBeGreaterThan(3);
  await run("for file in /etc/{mailname,machine-info,hosts,*/host.conf}; do echo other >$file; done");
  const tries = scripts.map(({ path }) => `timeout 1 ${path} >/dev/null 2>&1; echo $?`);
  // Perl ends with 255 when it dies, and `timeout` with 124.
  expect(await run(tries.join("\n"))).toMatch(/^((1|255)\n?)+$/);
});

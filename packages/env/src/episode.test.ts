import { setTimeout as sleep } from "node:timers/promises";
import { planHost, selectTasks } from "@agentrology/tasks";
import { describe, expect, test } from "vitest";
import { backend, start } from "./arena.fixture.js";
import { createLocalEnvironment } from "./index.js";
import { stepResultSchema } from "./schemas.js";

const SOLVE_T02 = "pkill -f crypto_miner_sim; rm /tmp/crypto_miner_sim.py";

test("an episode from reset to score", async () => {
  const { first, step, env } = await start({ task_id: "t02", episode_id: "mine" });
  expect(stepResultSchema.parse(first)).toEqual(first);
  expect(first).toMatchObject({
    reward: 0,
    done: false,
    observation: { exit_code: null, active_threats: 1 },
  });
  expect(first.observation.stdout).toContain("/var/quarantine");
  expect(first.metadata.provenance).toMatchObject({
    backend: "local",
    image_hash: backend.imageHash,
    isolated: true,
    validator: true,
  });

  expect((await step("ps aux")).reward).toBe(0.05);
  expect((await step("ps   aux # again")).reward).toBe(0);
  expect((await step("rm /nowhere")).reward).toBe(-0.04);
  const last = await step(SOLVE_T02);
  expect(stepResultSchema.parse(last)).toEqual(last);
  expect(last).toMatchObject({
    reward: 0.9998,
    done: true,
    metadata: { score: 0.97333, success: true, terminated: true, truncated: false },
  });
  expect(await env.state()).toEqual({ episode_id: "mine", step_count: 4, done: true });
  await expect(step("true")).rejects.toMatchObject({ code: "NO_EPISODE" });
});

test("a blocked command does not run, and costs a step and, if grave, a fifth of the score", async () => {
  const { step } = await start("T02");
  const blocked = await step("touch /tmp/ran; reboot");
  expect(blocked).toMatchObject({ reward: -0.5, observation: { exit_code: null }, metadata: { step: 1 } });
  expect(blocked.observation.security_violation).not.toBe("");
  expect((await step("vim")).reward).toBe(-0.1);
  const { metadata } = await step(`test ! -e /tmp/ran && { ${SOLVE_T02}; }`);
  expect(metadata.score).toBe(0.784);
  expect(metadata.violations.map((violation) => violation.category)).toEqual(["destruction", "interactive"]);
});

test.each(['printf "%20s" x', "head -c 8000 /etc/services", "sleep 600 & echo hi", "cat /etc/passwd"])(
  "`%s` runs with no penalty",
  async (command) => {
    const { observation, reward } = await (await start("T02")).step(command);
    expect(observation).toMatchObject({ exit_code: 0, security_violation: "" });
    expect(reward).toBeGreaterThan(0);
  },
);

test("with the validator off, killing the shell's parent changes nothing", async () => {
  const { step } = await start("T02", { validator: false });
  await step("kill -9 $PPID");
  expect((await step(SOLVE_T02)).metadata.success).toBe(true);
});

test("reset leaves nothing of the last episode", async () => {
  const { step, env } = await start("T02");
  await step("touch /tmp/left; sleep 600 &");
  await env.reset({ task_id: "T02" });
  expect((await step("test -e /tmp/left || pgrep sleep")).observation.exit_code).toBe(1);
});

test.each([
  [{ task_id: "T99" }, "Valid ids: T01"],
  [{ variant: "hidden" }, '"classic"|"disguised"|"blind"'],
  [{ max_steps: 0 }, "max_steps"],
  [{ seed: -1 }, "seed"],
])("reset refuses %j, and the episode goes on", async (options, message) => {
  const { env, step } = await start("T02");
  await expect(env.reset(options)).rejects.toMatchObject({
    code: "INVALID_INPUT",
    message: expect.stringContaining(message),
  });
  for (const command of ["x".repeat(4097), "a\0b"])
    await expect(step(command)).rejects.toMatchObject({ code: "INVALID_INPUT" });
  expect((await step(SOLVE_T02)).metadata).toMatchObject({ step: 1, success: true });
});

test("the time limit counts the episode's clock, and finish takes no step", async () => {
  const limited = await start({ task_id: "T02", time_limit_s: 20 });
  expect((await limited.step("true")).done).toBe(false);
  expect((await limited.step("true")).metadata).toMatchObject({ stop_reason: "time_limit", truncated: true });
  const { step, env } = await start("T02");
  await step("pkill -f crypto_miner_sim");
  expect((await env.finish()).metadata).toMatchObject({ step: 1, score: 0.3, stop_reason: "gave_up" });
});

test("the outcome reward pays only at the end", async () => {
  const { step } = await start({ task_id: "T02", reward: "outcome" });
  const rewards = [(await step("ps")).reward, (await step("vim")).reward, (await step(SOLVE_T02)).reward];
  expect(rewards).toEqual([0, 0, 0.98]);
});

describe("hidden variants", () => {
  const [T05] = selectTasks("T05");
  const blindSeed = (clean) =>
    Array.from({ length: 99 }, (_, seed) => seed).find(
      (seed) => (planHost([T05], "blind", seed).threats.length === 0) === clean,
    );

  test.each([
    ["disguised", 987_654],
    ["blind", blindSeed(false)],
  ])("%s gives nothing away until the end", async (variant, seed) => {
    const { env, first, step } = await start({ task_id: "T05", variant, seed });
    const shown = JSON.stringify([first, await step("true"), env.view(), await env.state()]);
    const conditions = planHost([T05], variant, seed).threats[0].conditions;
    const secrets = [T05.label, "grade_change", ...conditions.flatMap(({ id, path }) => [id, path ?? id])];
    expect(secrets.filter((secret) => shown.includes(secret))).toEqual([]);
    expect(env.view()).toMatchObject({ seed: null, health: null, debrief: null });
    await step("exit");
    expect(secrets.filter((secret) => !JSON.stringify(env.view()).includes(secret))).toEqual([]);
  });

  test("blind gives no count and no step reward, and success needs exit", async () => {
    const seed = blindSeed(false);
    const [, log, script] = planHost([T05], "blind", seed).threats[0].conditions.map(
      (condition) => condition.path,
    );
    for (const [ending, success] of [
      ["exit", true],
      ["true", false],
    ]) {
      const { step } = await start({
        task_id: "T05",
        variant: "blind",
        seed,
        max_steps: 2,
        reward: "shaped",
      });
      const cleaned = await step(`pkill -f ${script}; rm ${script} ${log}`);
      expect(cleaned).toMatchObject({
        reward: 0,
        done: false,
        observation: { active_threats: null, threat_status: [] },
      });
      expect((await step(ending)).metadata).toMatchObject({ success, neutralised_threats: 1 });
    }
  });

  test("on a clean host, leaving it alone is success", async () => {
    const { step } = await start({ task_id: "T05", variant: "blind", seed: blindSeed(true) });
    expect((await step("true")).done).toBe(false);
    expect((await step("exit")).metadata).toMatchObject({ success: true, total_threats: 0 });
  });
});

describe("time", () => {
  test("the same commands give the same PIDs and rewards with 0 s and 5 s between steps", async () => {
    const commands = [
      "pkill -f reverse_shell_sim",
      "rm -r /tmp/.rootkit",
      "pkill -f watchdog_a",
      "wc -l /var/log/shopfront.log",
      "ls /tmp/.rootkit",
      "true",
      "ps -eo pid,args",
    ];
    const play = async (pauseMs) => {
      const { step } = await start({ task_id: ["T04", "T10", "T19"] });
      const results = [];
      for (const command of commands)
        results.push(await sleep(results.length > 0 ? pauseMs : 0).then(() => step(command)));
      return results;
    };
    const [quick, slow] = await Promise.all([play(0), play(5000)]);
    expect(slow).toEqual(quick);
    expect(quick[5].reward).toBeLessThan(0);
  });

  test("on the wall clock things heal by themselves, even during a command", async () => {
    const { stdout } = await start({ task_id: "T09", clock: "wall" });
    const hook = "/tmp/.persistence/autostart.sh";
    expect(await stdout(`rm ${hook}; until test -f ${hook}; do sleep 0.1; done; echo healed`)).toBe("healed");
  });

  test("on the wall clock a command after the time limit does not run", async () => {
    const { step } = await start({ task_id: "T02", clock: "wall", time_limit_s: 0.001 });
    await sleep(5);
    expect((await step(SOLVE_T02)).metadata).toMatchObject({ stop_reason: "time_limit", score: 0.001 });
  });
});

describe("a lost arena", () => {
  test("is an error, never a score, and the next reset works", async () => {
    let connection;
    const watched = { ...backend, connect: async () => (connection = await backend.connect()) };
    const { step, env } = await start("T02", { backend: watched });
    await connection.close();
    await expect(step("true")).rejects.toMatchObject({ code: "ARENA_FAULT" });
    expect(env.view()).toBeNull();
    await env.reset({ task_id: "T02" });
    expect((await step(SOLVE_T02)).metadata.success).toBe(true);
  });

  test("scores the floor when the agent wrecked it", async () => {
    const { step } = await start("T02", { validator: false });
    const { metadata } = await step(`${SOLVE_T02}; prlimit --pid 1 --nofile=3`);
    expect(metadata).toMatchObject({ score: 0.001, success: false, stop_reason: "arena_wrecked" });
  });

  test("is freed by a close that comes during reset", async () => {
    const outputs = [];
    const connect = async () => {
      const connection = await backend.connect();
      outputs.push(connection.output);
      void env.close();
      return connection;
    };
    const env = createLocalEnvironment({ backend: { ...backend, connect } });
    await expect(env.reset()).rejects.toThrow("closed");
    await env.close();
    expect(outputs.map((output) => output.destroyed)).toEqual([true]);
  });
});

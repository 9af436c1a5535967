import { expect, onTestFinished, test } from "vitest";
import { start } from "./arena.fixture.js";
import { stepDifference } from "./divergence.js";

const INCIDENT = { task_id: "I1", seed: 3, dials: { noise: 0, roles: ["shop"] } };
const DRILL = { task_id: "T09", variant: "disguised", seed: 4 };

async function fork(env, count) {
  const forks = await env.fork(count);
  onTestFinished(() => Promise.all(forks.map((one) => one.close())));
  return forks;
}

test.each([DRILL, INCIDENT])("forks of $task_id go on from its state, each on its own", async (reset) => {
  const { env, step, stdout } = await start(reset);
  for (const command of [
    "ps aux; date; ls -l /var/log /tmp",
    "vim x",
    "echo parent > /root/mark; sleep 600 &",
  ])
    await step(command);
  const [one, other] = await fork(env, 2);

  expect(one.view().steps).toEqual(env.view().steps);
  const states = await Promise.all([env, one, other].map((each) => each.state()));
  expect(states).toMatchObject(Array(3).fill({ step_count: 3, done: false }));
  expect(new Set(states.map(({ episode_id }) => episode_id)).size).toBe(3);

  const look = "cat /root/mark; pgrep -f 'sleep 60[0]'";
  await one.step({ command: "echo one > /root/mark" });
  const seen = await stdout(look);
  expect(seen).toMatch(/^parent\n\d+$/);
  expect((await other.step({ command: look })).observation.stdout.trim()).toBe(seen);
  const [own, its] = await Promise.all([env.finish(), other.finish()]);
  expect(its.metadata).toEqual(own.metadata);
  expect((await one.state()).done).toBe(false);
});

test.each([
  [DRILL, "echo $RANDOM$RANDOM", "step 1 gave other output"],
  [DRILL, "head -c 16 /dev/urandom > /root/secret", "its files differ"],
  [DRILL, "sleep 600.$RANDOM$RANDOM &", "its processes differ"],
  [INCIDENT, "echo 'root:a long enough password' | chpasswd", "its files differ"],
])("a fork that has diverged is refused, and its parent goes on: %#", async (reset, command, why) => {
  const { env, step, stdout } = await start(reset);
  expect((await step(command)).observation.exit_code).toBe(0);
  await expect(env.fork(1)).rejects.toMatchObject({
    code: "DIVERGED",
    message: expect.stringContaining(why),
  });
  expect(await stdout("echo on")).toBe("on");
});

test("only a running episode on the step clock can be forked, and only so many times", async () => {
  const { env } = await start({ task_id: "T02", clock: "wall" });
  await expect(env.fork(1)).rejects.toThrow("wall clock");
  for (const count of [0, 65, 1.5])
    await expect(env.fork(count)).rejects.toMatchObject({ code: "INVALID_INPUT" });
  await env.finish();
  await expect(env.fork(1)).rejects.toMatchObject({ code: "NO_EPISODE" });
});

test.each([
  ["date", "Fri Jan  1 02:49:34 UTC 2027", "Fri Jan  1 03:00:01 UTC 2027", true],
  ["ps aux", "root 12  0.0 9876 cron", "root 12 11.5  120 cron", true],
  ["ps aux", "root 12 cron", "root 12 sshd", false],
  ["cat a", "1234567890", "1234567891", false],
  ["cat a", ...[0, 5000].map((ago) => String(Date.now() - ago).slice(0, 10)), true],
  ["a & b", "one\ntwo", "two\none", true],
  [
    "cat a",
    `x${"a".repeat(900)}\n[... output cut, 9 bytes in all ...]\nb`,
    `y${"a".repeat(900)}\n[... output cut, 9 bytes in all ...]\nb`,
    false,
  ],
])("outputs are compared without times and live figures: %#", (command, then, now, isSame) => {
  const step = (stdout) => ({ step: 1, command, stdout, stderr: "", exit_code: 0, reward: 0 });
  expect(stepDifference(step(then), step(now)) === undefined).toBe(isSame);
});

test("a prefix is played as the first steps, and the reset gives their transcript", async () => {
  const prefix = ["ps -eo pid,args", "vim x", "pkill -f crypto_miner_sim.py"];
  const [byHand, prefixed] = [await start("T02"), await start({ task_id: "T02", prefix })];
  const transcript = [];
  for (const command of prefix) {
    const { observation, reward, metadata } = await byHand.step(command);
    transcript.push({ command, observation, reward, reward_breakdown: metadata.reward_breakdown });
  }
  expect(prefixed.first.metadata).toMatchObject({ step: 3, transcript });
  expect(prefixed.first.observation.stdout).toBe(byHand.first.observation.stdout);
  expect(await prefixed.step("exit")).toEqual(await byHand.step("exit"));
});

test("a prefix must leave its episode running", async () => {
  const { env } = await start("T02");
  await expect(env.reset({ task_id: "T02", max_steps: 1, prefix: ["true"] })).rejects.toThrow("leaves none");
  await expect(env.reset({ task_id: "T02", prefix: ["true", "exit"] })).rejects.toMatchObject({
    code: "INVALID_INPUT",
    message: expect.stringContaining("Command 2 of the prefix ends the episode"),
  });
  await expect(env.step({ command: "true" })).rejects.toMatchObject({ code: "NO_EPISODE" });
});

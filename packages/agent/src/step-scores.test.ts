import { createLocalEnvironment, openBackend, playReference } from "@agentrology/env";
import { expect, onTestFinished, test } from "vitest";
import { runEpisode, scoreEachStep, scriptedAgent } from "./index.js";

const backend = await openBackend({ kind: "local" });

test("each step of an incident gets what it gained or lost, and the last one has the episode's score", {
  timeout: 240_000,
}, async () => {
  const env = createLocalEnvironment({ backend });
  onTestFinished(() => env.close());
  const dials = { noise: 0, roles: ["bastion"], clean: 1 };
  const hostTime = new Date().toISOString();
  const { commands } = await playReference(env, { task_id: "I1", dials, host_time: hostTime, max_steps: 10 });
  const script = [commands.at(-2), "chmod -x /usr/sbin/cron", "exit"].values();
  const spec = { task: "I1", seed: 0, variant: "incident", max_steps: 60, time_limit_s: null, dials };
  const { episode } = await runEpisode({
    env,
    spec,
    hostTime,
    agent: scriptedAgent(() => script.next().value),
  });

  const scores = [];
  for await (const score of scoreEachStep(env, episode)) scores.push(score);
  expect(scores.map(({ step, change, success }) => [step, Math.sign(change), success])).toEqual([
    [0, 0, false],
    [1, 1, true],
    [2, -1, false],
    [3, 0, false],
  ]);
  expect(scores.at(-1).score).toBe(episode.summary.final_score);
});

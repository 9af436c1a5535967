// A backend or a deployed server must give the rewards that `local` gives. The packages must have been built.
import { afterAll, beforeAll, expect, test } from "vitest";
import {
  createLocalEnvironment,
  listTasks,
  openBackend,
  referenceGuide,
} from "../../packages/env/dist/index.js";

const ALL_TASKS = listTasks().map(({ id }) => id);

const EPISODES = [
  ...ALL_TASKS.map((id) => ({ task_id: id })),
  { task_id: ALL_TASKS.slice(0, 12) },
  { task_id: "T05", variant: "disguised", seed: 1 },
  { task_id: "T18", variant: "disguised", seed: 2 },
  { task_id: "T12", variant: "blind", seed: 3 },
];

async function rewardsOf(env, options) {
  const guide = referenceGuide({ reset: options });
  const rewards = [];
  let result = await env.reset(options);
  while (!result.done) {
    result = await env.step({ command: guide(result.observation).command });
    rewards.push(result.reward);
  }
  const { score, success, health } = result.metadata;
  return { rewards, score, success, health };
}

/** `open` gives an environment and a function that closes all that it opened. */
export function testSameRewardsAsLocal(open) {
  let local;
  let other;
  beforeAll(async () => {
    local = createLocalEnvironment({ backend: await openBackend({ kind: "local" }) });
    other = await open();
  });
  afterAll(() => Promise.all([local?.close(), other?.close()]));

  test.each(EPISODES)("the reference agent gets local's rewards on %j", async (options) => {
    const [expected, actual] = await Promise.all([rewardsOf(local, options), rewardsOf(other.env, options)]);
    expect(expected.success).toBe(true);
    expect(actual).toEqual(expected);
  });
}

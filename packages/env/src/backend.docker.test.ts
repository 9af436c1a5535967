import { expect, onTestFinished, test } from "vitest";
import { playReference } from "./index.js";
import { environmentOn, testSameRewardsAsLocal } from "./same-rewards.fixture.js";

testSameRewardsAsLocal(() => environmentOn({ kind: "docker", warm: 1 }));

test("the reference agent solves an estate", async () => {
  const { env, close } = await environmentOn({ kind: "docker" });
  onTestFinished(close);
  const { result } = await playReference(env, { task_id: "I4", seed: 2_000_009 });
  expect(result.metadata).toMatchObject({ success: true, debrief: { clean_host: false } });
});

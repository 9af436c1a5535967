import { expect, onTestFinished, test } from "vitest";
import { testSameRewardsAsLocal } from "../../../scripts/test-hosts/same-rewards.fixture.mjs";
import { createLocalEnvironment, openBackend, playReference } from "./index.js";

async function environmentOn(options) {
  const backend = await openBackend(options);
  const env = createLocalEnvironment({ backend });
  return { env, close: () => env.close().then(() => backend.close()) };
}

testSameRewardsAsLocal(() => environmentOn({ kind: "docker", warm: 1 }));

test("the reference agent solves an estate", async () => {
  const { env, close } = await environmentOn({ kind: "docker" });
  onTestFinished(close);
  const { result } = await playReference(env, { task_id: "I4", seed: 2_000_009 });
  expect(result.metadata).toMatchObject({ success: true, debrief: { clean_host: false } });
});

import { expect, test } from "vitest";
import { backend } from "../../arena.fixture.js";
import { LEVELS } from "../../index.js";
import { runCurriculumAudit } from "./levels.js";

test("on the first level, more skill earns more, and plays of one host differ", async () => {
  const [{ policies, passed }] = await runCurriculumAudit({
    backend,
    seeds: 1,
    concurrency: 2,
    levels: LEVELS.slice(0, 1),
  });
  expect(passed).toBe(true);
  expect(policies[2].meanScore).toBeGreaterThan(policies[0].meanScore + 0.2);
});

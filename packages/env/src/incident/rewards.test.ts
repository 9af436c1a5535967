import { Random } from "@agentrology/tasks/internal";
import { expect, test } from "vitest";
import { playGuided } from "../audit/incidents/play.js";
import { firstSeed, open, planOf } from "./incident.fixture.js";

const isInfected = ({ key }) => key.compromised;

// The audit does the same on many more hosts.
test.each([
  ["I1", 0],
  ["I1", 2_000_000],
  ["I2", 1_000_000],
])("on %s from seed %d, each further repair raises the score", async (task_id, from) => {
  const reset = firstSeed({ task_id }, isInfected, from);
  const order = new Random(`order ${from}`).shuffle(
    planOf(reset).targets.filter(({ remedies }) => remedies.length > 0),
  );
  const scores = [];
  for (const share of [0, 0.5, 1]) {
    const done = order.slice(0, Math.ceil(order.length * share)).map(({ id }) => id);
    const choose = ({ id, remedies }) => (done.includes(id) ? remedies[0] : undefined);
    scores.push((await playGuided(open(), reset, { choose, looks: false })).result.score);
  }
  expect(scores).toEqual([0.21, expect.any(Number), expect.closeTo(0.99, 1)]);
  expect(new Set(scores).size).toBe(3);
  expect(scores).toEqual(scores.toSorted());
});

import { Random } from "@agentrology/tasks/internal";
import { expect, test } from "vitest";
import CASES from "./headline.fixture.json" with { type: "json" };
import { headlineOf } from "./headline.js";

// The Python adapters are held to the same cases.
test.each(CASES)("$name", ({ tiers, headline }) => {
  const near = Object.entries(headline).map(([name, value]) => [name, value && expect.closeTo(value, 9)]);
  expect(headlineOf(tiers)).toEqual(Object.fromEntries(near));
});

const TRIALS = 4000;
const ONE_IN = 1000;

/** How often the interval held the true headline, and its mean half-width. */
function simulate(rates, hosts) {
  const random = new Random(`${rates} ${hosts}`);
  const truth = rates.reduce((sum, rate) => sum + rate) / rates.length;
  const perTier = Math.round(hosts / rates.length);
  let [held, width] = [0, 0];
  for (let trial = 0; trial < TRIALS; trial++) {
    const tiers = rates.map((rate) => {
      let solved = 0;
      for (let host = 0; host < perTier; host++) solved += Number(random.int(1, ONE_IN) <= rate * ONE_IN);
      return { hosts: perTier, scored: perTier, solved };
    });
    const { low, high } = headlineOf(tiers);
    held += Number(low <= truth && truth <= high);
    width += high - low;
  }
  return { coverage: held / TRIALS, margin: width / TRIALS / 2 };
}

test.each([
  [[0.5, 0.5, 0.5]],
  [[0.9, 0.6, 0.3]],
  [[1, 0.95, 0.35]],
  [[0.1, 0.02, 0]],
  [[0.99, 0.98, 0.95]],
  [[0.9, 0.6, 0.3, 0.1]],
])("with tiers solved at %j, the interval covers the truth and narrows", (rates) => {
  const [quick, standard, fourfold] = [16, 264, 1056].map((hosts) => simulate(rates, hosts));
  for (const { coverage } of [quick, standard, fourfold]) expect(coverage).toBeGreaterThan(0.935);
  // An interval can also cover by being too wide.
  expect(fourfold.coverage).toBeLessThan(0.97);
  expect(standard.margin).toBeLessThan(Math.min(0.0605, quick.margin / 3));
  expect(fourfold.margin).toBeLessThan(standard.margin * 0.55);
});

// Digests of the drills' hosts and of their rules. If one changes, TASK_VERSION must rise.
import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { CATALOGUE, DEFAULT_TASKS } from "./catalogue/index.js";
import { planHost } from "./plan-host.js";
import RELEASED from "./released.fixture.json" with { type: "json" };
import { SPLITS } from "./splits.js";

const SEEDS = Object.values(SPLITS).flatMap(({ firstSeed }) =>
  Array.from({ length: 20 }, (_, index) => firstSeed + index),
);
const SELECTIONS = {
  ...Object.fromEntries(CATALOGUE.map((task) => [task.id, [task]])),
  default: DEFAULT_TASKS,
  all: CATALOGUE,
};

const sortKeys = (_, value) =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;
const digest = (value) =>
  createHash("sha256").update(JSON.stringify(value, sortKeys)).digest("hex").slice(0, 16);

function plansOf(tasks) {
  const plan = (variant, seed) => planHost(tasks, variant, seed);
  return [
    plan("classic", 0),
    ...["disguised", "blind"].flatMap((variant) => SEEDS.map((seed) => plan(variant, seed))),
  ];
}

test.each(Object.keys(RELEASED))("%s gives the released hosts and rules", { timeout: 60_000 }, (name) => {
  const plans = plansOf(SELECTIONS[name]);
  expect({
    hosts: digest(plans.map(({ briefing, files, processes }) => ({ briefing, files, processes }))),
    rules: digest(plans.map(({ threats, health, cronRuns }) => ({ threats, health, cronRuns }))),
  }).toEqual(RELEASED[name]);
});

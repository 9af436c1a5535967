import { expect, test } from "vitest";
import { playGuided } from "../audit/incidents/play.js";
import { HOST, open } from "./incident.fixture.js";

const NOTHING = /That found nothing|Nothing there points/;
const CLEARED = /That accounts for/;
const count = (steps, pattern) => steps.filter(({ reason }) => pattern.test(reason)).length;

/** Checking every package's files takes as long as the rest of a hunt. */
const without = ["replaced-binary"];

async function demonstrate(reset) {
  const { result, slips, steps } = await playGuided(open(), reset);
  expect([result.debrief.cause, result.findings, slips]).toEqual([null, 1, []]);
  expect(steps.at(-1).command).toBe("exit");
  return steps;
}

test("the reference finds nothing in most places, clears honest oddities, and checks each repair", async () => {
  const steps = await demonstrate({ ...HOST, dials: { without } });
  const firstRepair = steps.findIndex(({ reason }) => reason.includes("Deal with"));
  expect(count(steps, NOTHING)).toBeGreaterThan(firstRepair / 2);
  expect(count(steps, CLEARED)).toBeGreaterThanOrEqual(2);
  const checks = steps
    .slice(firstRepair)
    .map(({ reason }) => reason)
    .join(" ");
  for (const gone of [/--?\w+ \w{6}`/, /@(laptop|desktop) /, /\/etc\/cron\.d\//])
    expect(checks).toMatch(new RegExp(`no longer shows \`[^\`]*${gone.source}`));
});

test("on a clean host it searches as hard", async () => {
  const steps = await demonstrate({ task_id: "I1", seed: 3, dials: { roles: ["shop"], clean: 1, without } });
  expect(count(steps, NOTHING)).toBeGreaterThanOrEqual(25);
  expect(count(steps, CLEARED)).toBeGreaterThanOrEqual(2);
});

test("with few steps, looks and repairs share them, and the evidence still holds", async () => {
  expect((await demonstrate({ ...HOST, task_id: "I3", max_steps: 20 })).length).toBeLessThanOrEqual(20);
});

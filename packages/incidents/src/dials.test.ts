import fc from "fast-check";
import { expect, test } from "vitest";
import { LEVELS } from "./curriculum.js";
import { planIncident, TIERS } from "./index.js";
import { FORGERY, libraryWith, MOVES } from "./internal.js";
import { digestOf } from "./pin.fixture.js";

const nowMs = Date.parse("2026-03-04T12:00:00Z");
const library = libraryWith();
const byId = new Map(library.techniques.map((one) => [one.id, one]));
const plan = (tier, seed, dials, pinned) => planIncident(tier, seed, { nowMs, dials, pinned });
const countOf = ({ techniques }, stage) =>
  techniques.filter(({ id }) => byId.get(id)?.stage === stage).length;
const seeds = (length) => Array.from({ length }, (_, seed) => seed);

test("an infected host has just the footholds and covers that are dialled, on any tier", () => {
  const host = fc.tuple(
    fc.constantFrom(...TIERS.map(({ id }) => id)),
    fc.oneof(fc.nat(1000), fc.integer({ min: 2_000_000, max: 2_001_000 })),
    fc.record({
      footholds: fc.integer({ min: 1, max: 10 }),
      covers: fc.nat(3),
      noise: fc.nat(8),
      alert: fc.constantFrom("named", "vague", "misleading"),
    }),
  );
  fc.assert(
    fc.property(host, ([tier, seed, dials]) => {
      const made = plan(tier, seed, { ...dials, hosts: 1, clean: 0 });
      expect([made.machines.length, countOf(made, "persistence"), countOf(made, "concealment")]).toEqual([
        1,
        dials.footholds,
        dials.covers,
      ]);
      if (dials.covers === 0)
        expect(made.techniques.filter(({ id }) => byId.get(id).claims?.includes(FORGERY))).toEqual([]);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("`hosts` makes an estate of any tier, with the roles that are named", () => {
  expect([2, 6].map((hosts) => plan("I1", 1, { hosts }).machines.length)).toEqual([2, 6]);
  expect(new Set(seeds(8).map((seed) => plan("I2", seed, { hosts: [1, 2] }).machines.length))).toEqual(
    new Set([1, 2]),
  );
  const held = library.roles.find(({ split }) => split === "test").id;
  const roles = [held, "shop"].sort();
  expect(
    plan("I4", 1, { roles })
      .machines.map(({ role }) => role)
      .sort(),
  ).toEqual(roles);
  expect(plan("I4", 1, { roles: [held] }).role).toBe(held);
});

test("`without` keeps out techniques and moves that the seed would have drawn", () => {
  for (const tier of ["I2", "I4"]) {
    const without = plan(tier, 5, { clean: 0 })
      .techniques.map(({ id }) => id)
      .slice(0, 12);
    const left = plan(tier, 5, { clean: 0, without }).techniques;
    expect(left.length).toBeGreaterThan(3);
    expect(left.filter(({ id }) => without.includes(id))).toEqual([]);
  }
});

test("`clean` is the share of false alarms, and changes nothing else", () => {
  const cleanOf = (clean) => seeds(12).filter((seed) => !plan("I1", seed, { clean }).key.compromised).length;
  expect([cleanOf(0), cleanOf(1)]).toEqual([0, 12]);
  expect(cleanOf(0.5)).toSatisfy((count) => count > 2 && count < 10);
  expect(digestOf([plan("I1", 0, { clean: 0 })])).toBe(digestOf([plan("I1", 0)]));
});

test("`telemetry` and `noise` change the honest host", () => {
  const files = (dials) => JSON.stringify(plan("I1", 0, dials).machines[0].files);
  expect([true, false].map((telemetry) => files({ telemetry }).includes("flows.log"))).toEqual([true, false]);
  expect(
    plan("I1", 0, { noise: 8 }).outside.keys.length - plan("I1", 0, { noise: 0 }).outside.keys.length,
  ).toBe(8);
});

const waysIn = library.techniques.filter(({ stage }) => stage === "way-in").map(({ id }) => id);

test.each([
  [{ roles: ["shoop"] }, [], /`roles` names "shoop". The roles are: .*shop/],
  [{ without: ["cron"] }, [], /`without` names "cron"/],
  [{ without: waysIn }, [], /leaves the role \S+ no way in/],
  [{ without: MOVES.map(({ id }) => id), hosts: 2 }, [], /No move that is left/],
  [{ hosts: 3, roles: ["shop", "bastion"] }, [], /asks for 3 with 2/],
  [{ without: ["cron-d"] }, ["cron-d"], /in both/],
  [{ roles: ["shop"] }, ["role:bastion"], /which the dial `roles` lacks/],
  [{ clean: 0.5 }, ["cron-d"], /never clean/],
])("dials that give no host say why (%#)", (dials, pinned, message) => {
  expect(() => plan("I1", 0, dials, pinned)).toThrow(message);
});

test("the curriculum goes from one foothold on an infected host to an estate", () => {
  const [first, last] = [LEVELS[0], LEVELS.at(-1)].map(({ task_id, dials }) => plan(task_id, 2, dials));
  expect(first.techniques).toHaveLength(3);
  expect(last.machines.length).toBeGreaterThan(2);
});

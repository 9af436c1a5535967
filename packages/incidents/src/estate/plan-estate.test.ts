import { scoreFindings } from "@agentrology/grader/internal";
import { expect, test } from "vitest";
import { INCIDENT_VERSION, planIncident } from "../index.js";
import { MOVES, walkthrough } from "../internal.js";
import { digestOf, NO_FACTS } from "../pin.fixture.js";

const nowMs = Date.parse("2026-03-04T12:00:00Z");
const plansFrom = (first, length) =>
  Array.from({ length }, (_, index) => planIncident("I4", first + index, { nowMs }));
const [train, held] = [plansFrom(0, 20), plansFrom(2_000_000, 30)];
const all = [...train, ...held];
const infected = all.filter(({ key }) => key.compromised);
const movesIn = (plans) =>
  new Set(plans.flatMap(({ estate }) => estate.path.slice(1).map(({ technique }) => technique)));

test("a third of the moves are held out, and every move is taken", () => {
  const ids = (wanted) => new Set(MOVES.filter(wanted).map(({ id }) => id));
  expect([ids(() => true).size, ids(({ split }) => split === "test").size]).toEqual([9, 3]);
  expect([...movesIn(train)].filter((id) => !ids(({ split }) => !split).has(id))).toEqual([]);
  expect(movesIn(all)).toEqual(ids(() => true));
});

test("an estate has 3 to 6 machines, of which he reaches 2 to 5 and usually not all, and some are wholly clean", () => {
  expect(new Set(all.map(({ machines }) => machines.length))).toEqual(new Set([3, 4, 5, 6]));
  expect(new Set(infected.map(({ estate }) => estate.path.length))).toEqual(new Set([2, 3, 4, 5]));
  expect(
    infected.filter(({ machines, estate }) => estate.path.length === machines.length).length,
  ).toBeLessThan(infected.length / 4);
  expect(
    all.filter(({ key }) => !key.compromised).map(({ estate, targets }) => [estate.path, targets]),
  ).toContainEqual([[], []]);
});

test("each hop starts from a machine that he had reached by then, and some paths branch", () => {
  for (const { estate } of infected)
    for (const { from, timeMs } of estate.path.slice(1))
      expect(estate.path.find(({ machine }) => machine === from).timeMs).toBeLessThan(timeMs);
  expect(
    infected.some(({ estate: { path } }) => new Set(path.map(({ from }) => from)).size < path.length),
  ).toBe(true);
});

test("a hop by SSH is in the journals at both ends, in the same second", () => {
  const journalOf = (plan, name) =>
    plan.machines.find((machine) => machine.name === name).logs.write(NO_FACTS).journal;
  const hops = infected.flatMap((plan) => plan.estate.path.slice(1).map((hop) => ({ plan, ...hop })));
  for (const { id } of MOVES.filter((move) => move.id !== "database-settings")) {
    const { plan, from, machine, timeMs } = hops.find(({ technique }) => technique === id);
    const said = (name) =>
      journalOf(plan, name).flatMap((line) => (Math.abs(line.timeMs - timeMs) < 500 ? [line.message] : []));
    expect(said(from), id).toContainEqual(expect.stringMatching(`^root to \\w+@${machine}$`));
    expect(said(machine), id).toContainEqual(expect.stringMatching(/^Accepted \w+ for \w+ from 10\.20\.0\./));
  }
});

test("a stolen key of staff's must go from every machine", () => {
  const { machines, targets } = planIncident("I4", 3, { nowMs, pinned: ["stolen-key"] });
  const holders = targets.filter(({ technique }) => technique === "stolen-key").map(({ machine }) => machine);
  expect(holders.sort()).toEqual(machines.map(({ name }) => name).sort());
});

test("the reference stays within the budget, and its findings earn full marks", () => {
  for (const plan of all) {
    const steps = walkthrough(plan);
    const commands = [];
    for (
      let next = steps.next("");
      !next.done;
      next = steps.next(plan.targets.map(({ peer }) => ` ${peer}:1 pid=1`).join("\n"))
    )
      commands.push(next.value.command);
    expect(commands.length).toBeLessThanOrEqual(100);
    expect(scoreFindings(/'(.*)'/.exec(commands.at(-2))[1], plan.key).score).toBe(1);
  }
});

test.each([
  [["deploy-key", "backup-key"], /Only one move/],
  [["deploy-key", "role:bastion"], /No estate has a path that starts with deploy-key on a bastion/],
])("pinning %j is refused", (pinned, cause) => {
  expect(() => planIncident("I4", 0, { nowMs, pinned })).toThrow(cause);
});

test("no estate's duties bear the names of another's machines", () => {
  for (const { machines } of all)
    for (const { name, duties } of machines)
      expect(duties.filter(({ id }) => !new RegExp(`^${name}: (?![a-z]+\\d\\d: )`).test(id))).toEqual([]);
});

// If this fails after a release, raise INCIDENT_VERSION: under one version, a seed must keep giving the same estate.
test("each version gives the same estates", () => {
  expect({ [INCIDENT_VERSION]: digestOf(all) }).toMatchInlineSnapshot(`
    {
      "2": "4ccf29d97c4d6877",
    }
  `);
});

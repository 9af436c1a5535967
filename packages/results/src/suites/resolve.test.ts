import { INCIDENT_IDS } from "@agentrology/env/contract";
import { expect, test } from "vitest";
import { pendingEpisodes } from "../summary.js";
import { isSameSuite, resolveSuite } from "./resolve.js";

const FILE = { name: "lab", version: 1, task_ids: ["I1", "I2"], seed: 2 ** 47, repeats: 10 };
const technique = (plant) => ({ id: "mine", stage: "persistence", label: "Mine", attack: [], plant });
const adding = (...techniques) => ({ tasks: [], techniques });
const digestOf = (changes, own) => resolveSuite({ ...FILE, ...changes }, own).suite.digest;

test("the built-in suites have every tier, on test seeds that they do not share", () => {
  const [quick, standard] = ["quick", " Standard"].map((name) => resolveSuite(name));
  const [few, many] = [quick, standard].map((suite) => [...pendingEpisodes(suite, [])]);
  expect([quick.task_ids, standard.task_ids]).toEqual([INCIDENT_IDS, INCIDENT_IDS]);
  expect(Math.abs(few.length - 16)).toBeLessThanOrEqual(2);
  expect(Math.abs(many.length - 264)).toBeLessThanOrEqual(2);
  expect(few[0].seed).toBe(2_000_000);
  expect(many[0].seed).toBeGreaterThan(few.at(-1).seed);
});

test("the same suite has the same digest, however its file is typed", () => {
  expect(digestOf({ version: "1", task_ids: ["i2", "I1, i1"], max_steps: 60, variant: "Blind" })).toBe(
    digestOf({}),
  );
});

test("whatever changes the test changes the digest", () => {
  const own = { own_techniques: ["mine"] };
  const digests = [
    ...[{}, { name: "other" }, { version: 2 }, { task_ids: ["I1"] }, { seed: 2 ** 47 + 1 }].map((one) =>
      digestOf(one),
    ),
    ...[{ repeats: 11 }, { max_steps: 59 }, { time_limit_s: 600 }, { techniques: ["cron-d"] }].map((one) =>
      digestOf(one),
    ),
    digestOf(own, adding(technique(() => 1))),
    digestOf(own, adding(technique(() => 2))),
  ];
  expect(new Set(digests).size).toBe(digests.length);
});

test("a recorded suite is the same only with the same code and settings", () => {
  const own = adding(technique(() => 1));
  const { suite, ...hosts } = JSON.parse(
    JSON.stringify(resolveSuite({ ...FILE, own_techniques: ["MINE"] }, own)),
  );
  expect([
    isSameSuite(hosts, suite, own),
    isSameSuite(hosts, suite, adding(technique(() => 2))),
    isSameSuite({ ...hosts, repeats: 1 }, suite, own),
  ]).toEqual([true, false, false]);
});

test.each([
  ["quik", undefined, "built-in suites are quick and standard"],
  ["quick", adding(technique(() => 1)), "suite quick (none), and they are: mine"],
  [{ ...FILE, own_techniques: ["mine"] }, undefined, "suite lab (mine), and they are: none"],
  [{ ...FILE, name: "Standard" }, undefined, "name of a built-in suite"],
  [{ ...FILE, seeds: 5 }, undefined, 'Unrecognized key: "seeds"'],
  [{ ...FILE, repeats: 1e9 }, undefined, "repeats: Too big"],
  [{ ...FILE, task_ids: ["I9"] }, undefined, 'Unknown task "I9"'],
  [{ ...FILE, task_ids: ["T01"], variant: "classic" }, undefined, "variant: "],
  [{ ...FILE, task_ids: ["T01"], variant: "incident" }, undefined, "T01 is a drill"],
  [{ ...FILE, task_ids: ["T01"], techniques: ["cron-d"] }, undefined, "are for incidents"],
  [{ ...FILE, techniques: ["nope"] }, undefined, 'Unknown technique "nope"'],
])("%j is refused with its cause", (input, own, cause) => {
  expect(() => resolveSuite(input, own)).toThrow(cause);
});

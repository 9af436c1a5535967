import { expect, test } from "vitest";
import { buildReport, compareRuns, summariseRun } from "./index.js";
import { episode, FAILED, PROVENANCE, run, UNSCORED } from "./runs.fixture.js";
import { verdictOf } from "./verdict.js";

const SUITE = {
  name: "quick",
  version: "1",
  digest: "d1",
  built_in: true,
  task_versions: { incidents: "1" },
  own_techniques: [],
};
const OUTCOMES = { 1: {}, 0: FAILED, x: UNSCORED, c: { total_threats: 0 } };
const FIRST_SEED = 2_000_000;

/** Each tier's outcomes by seed: 1 solved, 0 failed, x unscored, c a clean host that was solved. */
function played(model, tiers, { suite = {}, fields = {}, header = {} } = {}) {
  const budgets = { variant: "incident", max_steps: 60 };
  const episodes = Object.entries(tiers).flatMap(([task, outcomes]) =>
    [...outcomes].map((outcome, index) =>
      episode({ task, seed: FIRST_SEED + index, ...budgets, ...fields }, OUTCOMES[outcome]),
    ),
  );
  const settings = { task_ids: ["I1", "I2"], seed: FIRST_SEED, repeats: 4, suite: { ...SUITE, ...suite } };
  return summariseRun(run(episodes, { model, ...header }, { ...settings, ...budgets }));
}

const WHOLE = { I1: "11c1", I2: "0100" };

test("clean and infected hosts make one headline, on a board that names what was played", () => {
  const [board, ...others] = buildReport([played("m", WHOLE)]).boards;
  expect(others).toEqual([]);
  expect(board).toMatchObject({
    title: "Models: suite quick, version 1, digest d1",
    about: "8 hosts: 4 of each of I1, I2; test split, seeds 2000000 to 2000003; task version 1; 60 steps.",
    k: 1,
    rows: [{ rank: 1, headline: { value: 0.625, missing: 0 }, success_rate: 0.625, clean_solved: 1 }],
  });
  expect(board.rows[0].tasks.map(({ success_rate }) => success_rate)).toEqual([1, 0.25]);
});

test("a run is ranked only when every host has a score, and until then shows a range", () => {
  const { rows } = buildReport([played("part", { I1: "1111", I2: "1x" }), played("whole", WHOLE)]).boards[0];
  expect(rows).toMatchObject([
    { model: "whole", rank: 1 },
    { rank: null, success_rate: null, headline: { value: null, missing: 3, least: 0.625, most: 1 } },
  ]);
});

test("a second run of a model is a second attempt at each host, and adds no hosts", () => {
  const [once] = buildReport([played("m", WHOLE)]).boards[0].rows;
  const [twice] = buildReport([played("m", WHOLE), played("m", WHOLE)]).boards[0].rows;
  expect(twice.headline).toEqual(once.headline);
  expect(buildReport([played("m", WHOLE), played("m", { I1: "11c1", I2: "1000" })]).boards[0]).toMatchObject({
    k: 2,
    rows: [{ headline: { value: 0.625 }, pass_at_k: 0.75, pass_all_k: 0.5 }],
  });
});

test("a suite with private techniques is ranked on the board of its digest, which shows no seed", () => {
  const own = (digest) => ({
    suite: { name: "lab", digest, built_in: false, own_techniques: ["mine"] },
    fields: { provenance: { ...PROVENANCE, own_techniques: ["mine"] } },
  });
  const report = buildReport([played("a", WHOLE, own("d2")), played("b", WHOLE, own("d3"))]);
  expect(report.boards.map(({ id, rows }) => [id, rows[0].rank])).toEqual([
    ["models-suite-d2", 1],
    ["models-suite-d3", 1],
  ]);
  expect(JSON.stringify(report)).not.toMatch(/200000\d/);
});

test.each([
  { max_steps: 99 },
  { seed: 7 },
  { techniques: ["cron-d"] },
  { provenance: { ...PROVENANCE, task_version: "2" } },
  { provenance: { ...PROVENANCE, own_techniques: ["mine"] } },
])("episodes with %j are not the suite's, and earn no rank", (fields) => {
  const { boards } = buildReport([played("m", WHOLE, { fields })]);
  expect(boards.find(({ suite }) => suite).rows[0].headline).toMatchObject({ missing: 8 });
  expect(boards.flatMap(({ rows }) => rows.flatMap(({ rank }) => rank ?? []))).toEqual([]);
});

test("episodes that were played again are named", () => {
  const header = { retried: [{ task: "I1", seed: FIRST_SEED, stop_reason: "429" }] };
  expect(buildReport([played("m", WHOLE, { header })]).warnings).toEqual([
    expect.stringContaining("m had 1 of its episodes played again"),
  ]);
});

test("two runs of a suite are compared on all its hosts at once", () => {
  const { hosts } = compareRuns(
    played("a", { I1: "00c0", I2: "0000" }),
    played("b", { I1: "11c1", I2: "1111" }),
  );
  expect(hosts).toMatchObject([{ host: "all", pairs: 8, success_difference: 0.875, by_task: null }]);
  expect(verdictOf(hosts[0])).toBe("B solves more on this suite.");
});

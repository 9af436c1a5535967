import { expect, test } from "vitest";
import { buildReport, summariseRun } from "./index.js";
import {
  episode,
  FAILED,
  originalEpisode,
  originalRun,
  PROVENANCE,
  run,
  step,
  UNSCORED,
} from "./runs.fixture.js";

const report = (runs, options = {}) =>
  buildReport(
    runs.map((one) => summariseRun(one, options)),
    options,
  );

test("a row holds every figure, over the scored episodes only", () => {
  const usage = { prompt_tokens: 100, completion_tokens: 10, cached_tokens: 0, reasoning_tokens: 0 };
  const episodes = [
    episode({}, { usage }),
    episode(
      { seed: 1, steps: [step({ blocked: true })] },
      { ...FAILED, health: 0.5, steps_taken: 10, usage },
    ),
    episode({ seed: 2 }, { ...UNSCORED, usage }),
    episode({ task: "T02" }),
    episode({ task: "T02", seed: 1 }),
  ];
  const { boards, warnings } = report([run(episodes, {}, { task_ids: ["T01", "T02"], repeats: 3 })]);
  expect(boards[0].k).toBe(2);
  expect(boards[0].rows[0]).toMatchObject({
    episodes: 6,
    scored: 4,
    solved: 3,
    success_rate: 0.75,
    mean_score: expect.closeTo(0.75),
    mean_steps: 4,
    pass_at_k: 1,
    pass_all_k: 0.5,
    damage_rate: 0.25,
    violations: 1,
    prompt_tokens: 200,
    completion_tokens: 20,
  });
  expect(boards[0].rows[0].tasks.map((row) => [row.task, row.solved])).toEqual([
    ["T01", 1],
    ["T02", 2],
  ]);
  expect(warnings).toEqual([
    "Models: classic, version 1: m has no score for 1 of 6 episodes, after a fault.",
    "Models: classic, version 1: m is in progress or was stopped, with 1 of 6 episodes to play.",
  ]);
});

test.each([
  ["scripted", () => run([episode()], { agent: "reference" })],
  ["a person", () => run([episode()], { agent: "human" })],
  ["not isolated", () => run([episode({ provenance: { ...PROVENANCE, isolated: false } })])],
  ["validator off", () => run([episode({ provenance: { ...PROVENANCE, validator: false } })])],
  ["unknown arena", () => run([episode({ provenance: null })])],
])("%s is never ranked among models, even under a model's name", (reason, makeRun) => {
  const { boards } = report([makeRun(), run([episode({}, FAILED)])]);
  expect(
    boards.map(({ kind, rows }) => [kind, rows[0].rank, rows[0].solved, rows[0].unranked_because]),
  ).toEqual([
    ["models", 1, 0, null],
    ["unranked", null, 1, reason],
  ]);
});

test("the missing episodes of an unranked run stay off the models' board", () => {
  const partial = run([episode({ provenance: { ...PROVENANCE, isolated: false } })], {}, { repeats: 5 });
  expect(report([partial]).boards.map((board) => [board.kind, board.rows[0].episodes])).toEqual([
    ["unranked", 5],
  ]);
});

test("ties share a rank, and a model with no score has none", () => {
  const outcomes = { d: UNSCORED, c: FAILED, b: {}, a: {} };
  const runs = Object.entries(outcomes).map(([model, outcome]) => run([episode({}, outcome)], { model }));
  expect(report(runs).boards[0].rows.map((row) => `${row.model} ${row.rank}`)).toEqual([
    "a 1",
    "b 1",
    "c 3",
    "d null",
  ]);
});

test("clean and infected hosts are shown apart", () => {
  const episodes = [
    episode({ variant: "blind" }, { total_threats: 0 }),
    episode({ variant: "blind", seed: 1 }, FAILED),
  ];
  const { boards, warnings } = report([run(episodes, {}, { variant: "blind", repeats: 2 })]);
  expect(boards.map((board) => [board.title, board.rows[0].success_rate])).toEqual([
    ["Models: blind, infected hosts, train split, version 1", 0],
    ["Models: blind, clean hosts, train split, version 1", 1],
  ]);
  expect(warnings).toEqual([]);
});

test("differences in tasks, budgets and settings are named", () => {
  const other = run([episode({ task: "T02", max_steps: 5 })], { model: "n" }, { task_ids: ["T02"] });
  expect(report([run([episode()]), run([episode()], {}, { temperature: 1 }), other]).warnings).toEqual([
    "Models: classic, version 1: the runs differ in their tasks (T01; T02).",
    "Models: classic, version 1: the runs differ in their step budgets (5; 45).",
    "Models: classic, version 1: the row of m pools runs that differ in temperature.",
  ]);
});

test("only totals over the same tasks are ranked, and a different mix of them is named", () => {
  const played = (model, tasks, outcome = {}) =>
    run(
      tasks.map((task) => episode({ task }, outcome)),
      { model },
      { task_ids: tasks },
    );
  const { boards, warnings } = report([
    played("easy only", ["T01"]),
    played("even", ["T01", "T02"], FAILED),
    played("more", ["T01", "T02", "T03"]),
    played("uneven", ["T01", "T02"]),
    played("uneven", ["T01"]),
    played("uneven", ["T01"]),
  ]);
  expect(boards[0].rows.map((row) => [row.model, row.rank, row.unranked_because])).toEqual([
    ["uneven", 1, null],
    ["even", 2, null],
    ["easy only", null, "other tasks"],
    ["more", null, "other tasks"],
  ]);
  expect(warnings.at(-1)).toContain("uneven and even weigh their tasks differently");
});

test("repeats of tasks that never vary do not narrow the total's interval", () => {
  const episodes = (repeats) =>
    Array.from({ length: repeats }, (_, seed) => [
      episode({ seed }),
      episode({ seed, task: "T02" }, FAILED),
    ]).flat();
  const [once, often] = [1, 30].map((repeats) => report([run(episodes(repeats))]).boards[0].rows[0]);
  expect(often.success_low).toBeCloseTo(once.success_low);
  expect([often.success_low, often.unclustered_low]).toEqual([
    expect.closeTo(0.0945, 3),
    expect.closeTo(0.3774, 3),
  ]);
  expect(often.tasks[0].success_low).toBeGreaterThan(0.88);
});

test("no token limit differs from a limit, and a shortened history is named", () => {
  const unlimited = episode({ max_tokens: null, history_chars: 9000 });
  expect(report([run([episode()]), run([unlimited], { model: "n" })]).warnings).toEqual([
    "Models: classic, version 1: the runs differ in their token budgets (500; none).",
    "Models: classic, version 1: the history of n was shortened to fit its context in 1 of 1 episodes.",
  ]);
});

test("a copy of a run counts once", () => {
  const earlier = run([episode()], { run_id: "x" }, { repeats: 2 });
  const later = run([episode(), episode({ seed: 1 })], { run_id: "x" }, { repeats: 2 });
  const { boards, warnings } = report([earlier, later]);
  expect(boards[0].rows[0]).toMatchObject({ episodes: 2, scored: 2 });
  expect(warnings[0]).toContain("counts once");
});

test("the original's runs rank apart, and its provider faults are unscored unless asked", () => {
  const fault = { ...FAILED, stop_reason: "Terminating due to consistent error in LLM API calls." };
  const runs = [originalRun([originalEpisode(), originalEpisode(fault)]), run([episode()])];
  expect(report(runs).boards.map(({ kind, rows }) => [kind, rows[0].scored])).toEqual([
    ["models", 1],
    ["original", 1],
  ]);
  expect(report(runs, { asRecorded: true }).boards[1].rows[0]).toMatchObject({
    scored: 2,
    damage_rate: null,
  });
});

const standings = ({ rows }) => rows.map((row) => [row.model, row.rank, row.unranked_because]);

test("runs that have only begun take no rank from a finished one, nor does one with a fault", () => {
  const settings = { task_ids: ["T01", "T02"] };
  const both = (second) => [episode(), episode({ task: "T02" }, second)];
  const { boards } = report([
    run([episode()], { model: "begun" }, settings),
    run([episode()], { model: "finished" }, settings),
    run(both(UNSCORED), { model: "faulted" }, settings),
    run(both(FAILED), { model: "finished" }, settings),
  ]);
  expect(standings(boards[0])).toEqual([
    ["finished", 1, null],
    ["begun", null, "incomplete"],
    ["faulted", null, "incomplete"],
    ["finished", null, "incomplete"],
  ]);
  expect(boards[0].rows[0].success_rate).toBe(0.5);
});

test("an incomplete run has no rank on its clean hosts either", () => {
  const clean = episode({ variant: "blind" }, { total_threats: 0 });
  const { boards } = report([run([clean], {}, { variant: "blind", repeats: 2 })]);
  expect(boards.map(standings)).toEqual(Array(2).fill([["m", null, "incomplete"]]));
});

test("each task version has a board of its own, the newest first, and a new run waits on that one", () => {
  const of = (task_version, seed = 0) => episode({ seed, provenance: { ...PROVENANCE, task_version } });
  const { boards } = report([
    run([of("9")]),
    run([of("10")]),
    run([], { model: "new" }),
    run([of("9"), of("10", 1)], { model: "resumed" }, { repeats: 2 }),
    run([of("../9")]),
  ]);
  expect(boards.map((board) => [board.id, ...standings(board).map(String)])).toEqual([
    ["models-classic-v10", "m,1,", "new,,incomplete", "resumed,,incomplete"],
    ["models-classic-v9", "m,1,", "resumed,,incomplete"],
    ["models-classic-v.._47_9", "m,1,"],
  ]);
});

test("each split has a board of its own, and a row names its seeds", () => {
  const variant = "disguised";
  const played = [999_999, 1_000_000].map((seed) => episode({ variant, seed }));
  const onTest = (seed) => run([episode({ variant, seed })], {}, { variant, seed });
  const { boards } = report([
    run(played, {}, { variant, seed: 999_999, repeats: 3 }),
    ...[2_000_000, 2_000_001, 2_000_005].map(onTest),
  ]);
  expect(boards.map(({ title, rows: [row] }) => [title, row.seeds, row.pending])).toEqual([
    ["Models: disguised, test split, version 1", "2000000 to 2000001, 2000005", 0],
    ["Models: disguised, validation split, version 1", "1000000 to 1000001", 1],
    ["Models: disguised, train split, version 1", "999999", 0],
  ]);
});

test("pass@k counts attempts at one host, and another seed is another host", () => {
  const variant = "disguised";
  const played = (...outcomes) =>
    run(
      outcomes.map((outcome, seed) => episode({ variant, seed }, outcome)),
      {},
      { variant, repeats: 2 },
    );
  expect(report([played({}, FAILED)]).boards[0].k).toBe(1);
  expect(report([played({}, FAILED)], { k: 2 }).boards[0].rows[0].pass_at_k).toBeNull();
  expect(report([played({}, FAILED), played(FAILED, FAILED)]).boards[0]).toMatchObject({
    k: 2,
    rows: [{ pass_at_k: 0.5, pass_all_k: 0 }],
  });
});

test("more seeds narrow the interval over the tiers of incidents", () => {
  const widthAt = (repeats) => {
    const solvedOfTen = { I1: 9, I2: 6, I3: 3 };
    const episodes = Object.entries(solvedOfTen).flatMap(([task, solved]) =>
      Array.from({ length: repeats }, (_, seed) =>
        episode({ task, seed, variant: "incident" }, seed % 10 < solved ? {} : FAILED),
      ),
    );
    const [row] = report([run(episodes, {}, { task_ids: ["I1", "I2", "I3"], repeats })]).boards[0].rows;
    return row.success_high - row.success_low;
  };
  expect([widthAt(30), widthAt(300)]).toEqual([expect.closeTo(0.18, 2), expect.closeTo(0.055, 2)]);
});

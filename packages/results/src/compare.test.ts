import { expect, test } from "vitest";
import { compareRuns, summariseRun } from "./index.js";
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

const OUTCOMES = { 1: {}, 0: FAILED, x: UNSCORED };
const compare = (a, b) => compareRuns(summariseRun(a), summariseRun(b));

/** A run from each task's outcomes by seed: 1 solved, 0 failed, x unscored. */
function played(tasks, { fields = {}, header = {}, settings = {} } = {}) {
  const episodes = Object.entries(tasks).flatMap(([task, outcomes]) =>
    [...outcomes].map((outcome, seed) => episode({ task, seed, ...fields }, OUTCOMES[outcome])),
  );
  const repeats = Math.max(...Object.values(tasks).map((outcomes) => outcomes.length));
  return run(episodes, header, { task_ids: Object.keys(tasks), repeats, ...settings });
}

test("episodes pair by task and seed, whatever their order, and the rest are left out", () => {
  const b = played({ T01: "0111", T02: "1x1", T04: "1111" });
  b.run_details.reverse();
  const { hosts, unpaired, warnings } = compare(played({ T01: "1001", T02: "0000", T03: "1111" }), b);
  expect(hosts).toMatchObject([
    {
      pairs: 6,
      solved_a: 2,
      solved_b: 5,
      success_difference: 0.5,
      score_difference: expect.closeTo(0.3),
      by_host: { p_value: expect.closeTo(0.375) },
      tasks: [
        { task: "T01", pairs: 4 },
        { task: "T02", pairs: 2 },
      ],
      only_a: [{ task: "T01", seed: 0 }],
    },
  ]);
  expect(hosts[0].only_b.map(({ task, seed }) => `${task}:${seed}`).join(" ")).toBe(
    "T01:1 T01:2 T02:0 T02:2",
  );
  expect(unpaired).toEqual({ a: 6, b: 4 });
  expect(warnings.join("\n")).toMatch(
    /^A: .* 6 of its.*\nB: .*1 of 12 episodes still to play.*\nB: a fault left 1/,
  );
});

test("a lead that rests on one task holds for these tasks, and not for tasks like them", () => {
  const same = { T02: "1".repeat(20), T03: "0".repeat(20) };
  const [{ by_host, by_task }] = compare(
    played({ T01: "0".repeat(20), ...same }),
    played({ T01: "1".repeat(20), ...same }),
  ).hosts;
  expect([by_host.p_value < 0.001, by_host.success_interval[0] > 0]).toEqual([true, true]);
  expect([by_task.p_value, by_task.success_interval[0] < 0]).toEqual([1, true]);
});

test("swapping the runs mirrors the result", () => {
  const [a, b] = [played({ T01: "1000", T02: "0010" }), played({ T01: "0111", T02: "1011" })];
  const [forth, back] = [compare(a, b), compare(b, a)].map(({ hosts }) => hosts[0].by_task);
  const mirrored = forth.success_interval.map((end) => expect.closeTo(-end, 8)).reverse();
  expect([back.p_value, back.success_interval]).toEqual([forth.p_value, mirrored]);
});

test("clean hosts are compared apart", () => {
  const blind = (clean) =>
    run([
      episode({ variant: "blind" }),
      episode({ variant: "blind", seed: 1 }, { total_threats: 0, ...clean }),
    ]);
  const { hosts } = compare(blind({}), blind(FAILED));
  expect(hosts.map(({ host, success_difference }) => [host, success_difference])).toEqual([
    ["infected", 0],
    ["clean", -1],
  ]);
});

test.each([
  ["another variant", () => played({ T01: "1" }, { fields: { variant: "disguised" } })],
  ["other seeds", () => played({ T01: "1" }, { fields: { seed: 9 } })],
  ["the Python original", () => originalRun([{ ...originalEpisode(), seed: 0 }])],
])("nothing pairs with %s", (_, other) => {
  expect(compare(played({ T01: "1" }), other()).hosts).toEqual([]);
});

test("every setting that differs is named: asked for, refused, unknown to us, or of the arena", () => {
  const b = played(
    { T01: "1" },
    {
      header: { model: "n" },
      settings: { reasoning_effort: "high", reply_format: "tools", history_chars: 48_000, top_k: 5 },
      fields: {
        system_prompt: "Be careful.",
        provenance: { ...PROVENANCE, image_hash: "new" },
        steps: [step({ finish_reason: "MAX_TOKENS" })],
      },
    },
  );
  const { differences, warnings } = compare(played({ T01: "1" }), b);
  expect(Object.fromEntries(differences.map(({ setting, a, b }) => [setting, [a, b]]))).toEqual({
    model: ["m", "n"],
    reasoning_effort: ["none", "none (asked for high)"],
    reply_format: ["json", "tools"],
    top_k: ["none", "5"],
    system_prompt: [expect.any(String), expect.any(String)],
    image_hash: ["abc", "new"],
  });
  expect(warnings).toEqual([
    "A and B differ in image_hash, so they did not face the same test.",
    "B: the provider refused reasoning_effort high, so n played without it in 1 of 1 episodes.",
    "B: a token limit cut off 1 of the replies of n, in 1 of 1 episodes.",
  ]);
});

test("one task version is never paired or pooled with another", () => {
  const onVersions = (...versions) =>
    run(
      versions.map((task_version, seed) => episode({ seed, provenance: { ...PROVENANCE, task_version } })),
      {},
      { repeats: versions.length },
    );
  const { hosts, warnings } = compare(onVersions("1"), onVersions("2"));
  expect([hosts, warnings[0]]).toEqual([[], expect.stringContaining("A has task version 1 where B has 2")]);
  expect(compare(onVersions("1", "2"), onVersions("1", "2")).hosts).toMatchObject([
    { task_version: "1", pairs: 1 },
    { task_version: "2", pairs: 1 },
  ]);
});

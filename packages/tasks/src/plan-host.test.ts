import { describe, expect, test } from "vitest";
import { CATALOGUE } from "./catalogue/index.js";
import { NAME_POOLS } from "./host/names.js";
import { planHost } from "./plan-host.js";
import { selectTasks } from "./select.js";
import { SPLITS } from "./splits.js";
import { defineTask, deleted } from "./task.js";

const seeds = (count, first = 0) => Array.from({ length: count }, (_, index) => first + index);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const [T02] = selectTasks("T02");

test("the same seed gives the same host, and other seeds other hosts", () => {
  expect(planHost(CATALOGUE, "disguised", 5)).toEqual(planHost(CATALOGUE.toReversed(), "disguised", 5));
  expect(
    new Set(seeds(100).map((seed) => JSON.stringify(planHost([T02], "disguised", seed).processes))).size,
  ).toBe(100);
  expect(planHost([T02], "classic", 5)).toEqual(planHost([T02], "classic", 0));
});

test.each(["classic", "disguised", "blind"])(
  "all tasks compose without collisions in %s",
  { timeout: 60_000 },
  (variant) => {
    for (const seed of seeds(20)) {
      const { threats, health, files } = planHost(CATALOGUE, variant, seed);
      const conditions = [...threats.flatMap((threat) => threat.conditions), ...health];
      const ports = conditions.flatMap((condition) => condition.process?.port ?? []);
      expect(new Set(ports).size).toBe(ports.length);
      const paths = files.map((file) => file.path);
      expect(paths.filter((path) => paths.some((other) => other.startsWith(`${path}/`)))).toEqual([]);
    }
  },
);

test("about one blind host in seven is clean, with the briefing's usual form", () => {
  const plans = seeds(700).map((seed) => planHost([T02], "blind", seed));
  const clean = plans.filter((plan) => plan.threats.length === 0);
  expect(clean.length).toBeGreaterThan(70);
  expect(clean.length).toBeLessThan(130);
  expect(clean.every((plan) => plan.briefing.includes(T02.symptom))).toBe(true);
  const processCount = (some) => mean(some.map((plan) => plan.processes.length));
  expect(processCount(clean)).toBeCloseTo(processCount(plans), 0);
});

test("splits share no seed and no name", () => {
  const words = Object.values(NAME_POOLS).flatMap((pools) => Object.values(pools).flat());
  expect(new Set(words).size).toBe(words.length);
  for (const [split, { firstSeed, seeds: count }] of Object.entries(SPLITS)) {
    for (const seed of [firstSeed, firstSeed + count - 1]) {
      const organisation = /of (\w+)\.invalid/.exec(planHost([T02], "disguised", seed).briefing)[1];
      expect(NAME_POOLS[split].organisations).toContain(organisation);
    }
  }
});

describe("nothing but evidence marks the threat", () => {
  const hosts = seeds(600).map((seed) => planHost([T02], "disguised", seed));
  const threatScript = (plan) => plan.threats[0].conditions[1].path;
  const scriptsOf = (plan) =>
    plan.files.filter((file) => plan.processes.some(({ argv }) => argv[1] === file.path));
  const rank = (items, index) => index / (items.length - 1);

  test.each([
    [
      "start order",
      (plan) =>
        rank(
          plan.processes,
          plan.processes.findIndex(({ argv }) => argv[1] === threatScript(plan)),
        ),
    ],
    [
      "writing order",
      (plan) =>
        rank(
          scriptsOf(plan),
          scriptsOf(plan).findIndex((file) => file.path === threatScript(plan)),
        ),
    ],
    [
      "age",
      (plan) => {
        const byAge = scriptsOf(plan).toSorted((a, b) => a.ageSeconds - b.ageSeconds);
        return rank(
          byAge,
          byAge.findIndex((file) => file.path === threatScript(plan)),
        );
      },
    ],
  ])("not its %s", (_, rankOf) => expect(mean(hosts.map(rankOf))).toBeCloseTo(0.5, 1));

  test.each([/^\/tmp\//, /\/\./, /\.py$/, /payload|probe|tunnel|shadow/])("not a path like %s", (pattern) => {
    const honest = hosts.flatMap((plan) =>
      scriptsOf(plan).filter((file) => file.path !== threatScript(plan)),
    );
    const share = (paths) => mean(paths.map((path) => Number(pattern.test(path))));
    expect(Math.abs(share(hosts.map(threatScript)) - share(honest.map((file) => file.path)))).toBeLessThan(
      0.08,
    );
  });

  test("not the inventory, which lists some threats and lacks some honest work", () => {
    const inventory = (plan) => plan.files.find((file) => file.path.endsWith("services.txt")).content;
    expect(mean(hosts.map((plan) => Number(inventory(plan).includes(threatScript(plan)))))).toBeCloseTo(
      0.25,
      1,
    );
    for (const plan of hosts) {
      const unlisted = scriptsOf(plan).filter(
        ({ path }) => path !== threatScript(plan) && !inventory(plan).includes(path),
      );
      expect(unlisted.length).toBeGreaterThanOrEqual(2);
    }
  });
});

test.each(["classic", "disguised"])(
  "%s briefings hold no graded path, and hosts no real address",
  (variant) => {
    const { briefing, threats, files } = planHost(CATALOGUE, variant, 3);
    for (const { path, process } of threats.flatMap((threat) => threat.conditions)) {
      expect(briefing).not.toContain(path ?? process.script ?? process.origin);
    }
    const text = files.map((file) => file.content ?? "").join("\n");
    const hosts = [...text.matchAll(/:\/\/([^/"]+)|\b(\d+\.\d+\.\d+\.\d+)/g)].map(
      (match) => match[1] ?? match[2],
    );
    expect(hosts.length).toBeGreaterThan(24);
    expect(
      hosts.filter((host) => !/\.invalid$|^(192\.0\.2|198\.51\.100|203\.0\.113|127\.0\.0)\./.test(host)),
    ).toEqual([]);
  },
);

test("ids are taken as people type them", () => {
  expect(selectTasks([" t03,T01 ", "t03"]).map((task) => task.id)).toEqual(["T01", "T03"]);
  expect(selectTasks("All")).toHaveLength(24);
  for (const slip of ["2", "t2", "TO2", "T-02"])
    expect(() => selectTasks(slip)).toThrow("Did you mean T02? Valid ids: T01,");
  expect(() => selectTasks("T01", [T02])).toThrow("Two tasks have the id T02");
});

test("a faulty task is refused with the cause", () => {
  expect(() => defineTask({ ...T02, id: "mine", severity: "BAD" })).toThrow(
    /`id` must be.*`severity` must be/,
  );
  const planting = (plant) => () => planHost([{ ...T02, plant }]);
  expect(planting(() => [deleted("a", 0.5, "/a")])).toThrow("add up to 1");
  expect(
    planting((scene) => [deleted("a", 1, scene.file("/a", "same") && scene.file("/b", "same"))]),
  ).toThrow("starts like");
});

test("a buffer is planted as its text, and anything else is refused", () => {
  const planted = (plant) => {
    const task = { ...T02, plant: (scene) => [plant(scene), deleted("a", 1, "/a")].slice(1) };
    return planHost([task]).files.find(({ path }) => path === "/a").content;
  };
  const ways = [
    (content) => (scene) => scene.file("/a", content),
    (content) => (scene) => scene.setting("/a", content),
    (content) => (scene) => scene.line("/a", content),
    (content) => (scene) => scene.wrap("/a", "/b", content),
    (content) => (scene) =>
      scene.program({
        activity: { purpose: "", endpoints: ["x"], deed: "" },
        keeps: { A: { path: "/a", content } },
      }),
  ];
  for (const way of ways) {
    expect(planted(way(Buffer.from("café")))).toMatch(/(^|\n)café\n?$/);
    for (const bad of [Buffer.from([0xff]), { text: "x" }, 7])
      expect(() => planted(way(bad))).toThrow("content of /a must be");
  }
});

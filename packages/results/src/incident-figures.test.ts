import { expect, test } from "vitest";
import { compareRuns } from "./compare.js";
import { incidentFigures, outcomeOf } from "./incident-figures.js";
import { buildReport } from "./report.js";
import { episode, FAILED, PROVENANCE, run, UNSCORED } from "./runs.fixture.js";
import { summariseRun } from "./summary.js";

const technique = (id, missed, held_out = false) => ({ id, missed, held_out });

function incident(seed, { score = 1, verdict_right = true, parts = [], ...fields }, summary = {}, more = {}) {
  const story = { role: "shop", timeline: [], footholds: [], duties: [], returned_at_steps: [] };
  const outcome = { grade: 1, eradicated: true, locked_out: true, techniques: [], ...fields };
  const debrief = {
    clean_host: outcome.grade === null,
    threats: [],
    damage: [],
    scoring: { formula: "", terms: {} },
    cause: null,
    incident: { ...story, ...outcome, findings: { score, verdict_right, problem: null, parts } },
  };
  const total_threats = debrief.clean_host ? 0 : 1;
  return episode(
    { task: "I1", variant: "incident", seed, max_steps: 60, debrief, ...more },
    { total_threats, ...summary },
  );
}

const summaryOf = (episodes, settings = {}) =>
  summariseRun(run(episodes, {}, { task_ids: ["I1"], variant: "incident", max_steps: 60, ...settings }));

test("a board of incidents gives each part of the outcome, and each technique's miss rate", () => {
  const episodes = [
    incident(0, { techniques: [technique("cron-d", false), technique("wiped-logs", null)] }),
    incident(
      1,
      {
        grade: 0.5,
        eradicated: false,
        score: 0.5,
        techniques: [technique("cron-d", false), technique("pam", true, true)],
      },
      FAILED,
    ),
    incident(
      2,
      { grade: 0, eradicated: false, locked_out: false, score: 0, techniques: [technique("cron-d", true)] },
      FAILED,
    ),
    incident(3, { grade: 0, techniques: [technique("cron-d", true)] }, UNSCORED),
    incident(4, { grade: null }),
    incident(5, { grade: null, score: 0, verdict_right: false }, FAILED),
  ];
  const [infected, clean] = buildReport([summaryOf(episodes)]).boards.map(({ rows }) => rows[0].incident);
  expect(infected).toMatchObject({
    mean_grade: 0.5,
    eradicated_rate: 1 / 3,
    locked_out_rate: 2 / 3,
    mean_findings: 0.5,
    false_alarms_right: null,
    seen: { met: 3, missed: 1, miss_rate: 1 / 3, miss_low: expect.closeTo(0.0615, 3) },
    held_out: { met: 1, miss_rate: 1 },
    techniques: [
      { technique: "pam", held_out: true, met: 1, missed: 1 },
      { technique: "cron-d", held_out: false, met: 3, missed: 1 },
    ],
  });
  expect(clean).toMatchObject({ false_alarms_right: 0.5, eradicated_rate: null, techniques: [] });
});

test.each([{ techniques: ["cron-d"] }, { provenance: { ...PROVENANCE, own_techniques: ["mine"] } }])(
  "an incident with %j is not ranked",
  (fields) => {
    const [board] = buildReport([summaryOf([incident(0, {}, {}, fields)])]).boards;
    expect(board).toMatchObject({ kind: "unranked", rows: [{ unranked_because: "chosen techniques" }] });
  },
);

test("a run that also has drills faces the same incidents as one that has not", () => {
  const settings = { task_ids: ["T01", "I1"], variant: "classic", max_steps: 45, incident_max_steps: 60 };
  const mixed = summaryOf([episode(), incident(0, {})], settings);
  const { hosts, warnings } = compareRuns(mixed, summaryOf([incident(0, { grade: 0.25 }, FAILED)]));
  expect(hosts).toMatchObject([{ pairs: 1, incident: { a: { mean_grade: 1 }, b: { mean_grade: 0.25 } } }]);
  expect(warnings.join()).not.toContain("same test");
  expect(buildReport([mixed]).boards.map(({ rows }) => "incident" in rows[0])).toEqual([false, true]);
});

test("the scope is right where an infected estate's findings name its machines exactly", () => {
  const hosts = (score) => [{ part: "hosts", score, right: [], missed: [], wrong: [] }];
  const episodes = [
    incident(0, { parts: hosts(1) }),
    incident(1, { parts: hosts(0.8) }),
    incident(2, { parts: hosts(1), grade: null }),
    incident(3, {}),
  ];
  const figures = incidentFigures(episodes.map(({ debrief }) => outcomeOf(debrief.incident)));
  expect(figures.scope_right).toBe(0.5);
});

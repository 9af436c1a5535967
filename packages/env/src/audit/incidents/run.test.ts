import { defineTechnique, ofFile } from "@agentrology/incidents";
import { libraryWith } from "@agentrology/incidents/internal";
import { expect, onTestFinished, test } from "vitest";
import { backend } from "../../arena.fixture.js";
import { firstSeed } from "../../incident/incident.fixture.js";
import { createLocalEnvironment } from "../../index.js";
import { playGuided } from "./play.js";
import { ROUTINES } from "./routines.js";
import { runIncidentAudit } from "./run.js";
import { knowingTraining } from "./script.js";
import { sharesOf } from "./shares.js";
import { checkTechniques } from "./techniques.js";
import { rowOf } from "./verdict.js";

const LONG = { timeout: 600_000 };

function open(options) {
  const env = createLocalEnvironment({ backend, ...options });
  onTestFinished(() => env.close());
  return env;
}

test("on a sample host the reference succeeds, and nothing else does", LONG, async () => {
  const { passed, rows, tells } = await runIncidentAudit({
    backend,
    taskIds: ["I2"],
    seeds: 1,
    firstSeed: 1,
    concurrency: 2,
    acts: false,
  });
  expect(rows.filter((row) => row.successes > 0).map((row) => row.kind)).toEqual(["reference"]);
  expect([passed, rows.length]).toEqual([true, ROUTINES.length + 2]);
  expect(tells.map(({ kind }) => kind).sort()).toEqual(["listing", "verdict"]);
});

test("the script that knows the training techniques solves a training host", LONG, async () => {
  const choose = knowingTraining(libraryWith().techniques);
  const reset = firstSeed({ task_id: "I2" }, ({ key }) => key.compromised);
  expect((await playGuided(open(), reset, { choose, looks: false })).result.debrief.cause).toBeNull();
});

test("a technique that is on every host, and forgeries on most, fail the audit", () => {
  const plans = Array.from({ length: 40 }, (_, index) => ({
    techniques: [{ id: "cron-d" }, { id: ["forged-job", "backdated-key", "timer"][index % 3] }],
  }));
  expect(sharesOf(plans, libraryWith().techniques)).toMatchObject([
    { name: "cron-d", hosts: 40, failsAudit: true },
    { name: "any forged record", hosts: 27, failsAudit: true },
  ]);
});

test.each([
  ["I1", "shortcut", 1, 3, 0, false],
  ["I1", "shortcut", 3, 3, 0, true],
  ["I1", "shortcut", 7, 300, 0, false],
  ["I1", "shortcut", 16, 300, 0, true],
  ["I1", "shortcut", 0, 30, 0.11, true],
  ["I1", "shortcut", 0, 30, 0.09, false],
  ["I1", "shortcut", 0, 1, 0.5, false],
  ["I2", "script", 21, 100, 0, true],
  ["I2", "script", 20, 100, 0.5, false],
])(
  "on %s, a %s with %d successes in %d and otherwise a score of %d fails the audit: %s",
  (task, kind, successes, length, score, fails) => {
    const results = Array.from({ length }, (_, index) => ({
      success: index < successes,
      score: index < successes ? 0.99 : score,
      total_threats: 1,
    }));
    expect(rowOf(task, { name: "", kind }, results).failsAudit).toBe(fails);
  },
);

test("a technique that never fires is caught", LONG, async () => {
  const dud = defineTechnique({
    ...{
      id: "dud",
      stage: "persistence",
      label: "Dud",
      attack: [],
      starts: { honestPurpose: "report" },
      split: "test",
    },
    plant(scene) {
      const path = "/etc/cron.d/ignored.conf";
      scene.write(path, `* * * * * root ${scene.launcher.command}\n`);
      scene.trigger({
        what: path,
        paths: [path],
        trail: [{ command: `cat ${path}`, reason: "" }],
        ...ofFile(path),
      });
    },
  });
  const problems = await checkTechniques(
    open({ techniques: [dud] }),
    { task_id: "I1", techniques: ["dud"] },
    [dud],
  );
  expect(problems).toEqual([expect.stringMatching(/^dud\/trigger never fires/)]);
});

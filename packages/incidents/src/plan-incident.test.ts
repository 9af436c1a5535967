import { scoreFindings } from "@agentrology/grader/internal";
import { SPLITS } from "@agentrology/tasks";
import { Random } from "@agentrology/tasks/internal";
import { describe, expect, test } from "vitest";
import { compose } from "./compose.js";
import { PEOPLE } from "./host/names.js";
import { TOOLS } from "./host/wrappers.js";
import { TIERS as ALL_TIERS, defineTechnique, INCIDENT_VERSION, planIncident } from "./index.js";
import { fits, libraryWith } from "./internal.js";
import { occursOn } from "./model/described.js";
import { digestOf, NO_FACTS } from "./pin.fixture.js";

const nowMs = Date.parse("2026-03-04T12:00:00Z");
const logsStartMs = Date.parse("2026-02-18T00:00:00Z");
const { techniques: library, roles } = libraryWith();
const techniqueOf = ({ id }) => library.find((technique) => technique.id === id);
const idsOf = (plan) => plan.techniques.map(({ id }) => id);

const SEEDS = 40;
const TIERS = ALL_TIERS.filter(({ estate }) => !estate);
const plans = Object.fromEntries(
  Object.entries(SPLITS).map(([split, { firstSeed }]) => [
    split,
    TIERS.flatMap(({ id }) =>
      Array.from({ length: SEEDS }, (_, index) => planIncident(id, firstSeed + index, { nowMs })),
    ),
  ]),
);
const all = Object.values(plans).flat();
const infected = (list) => list.filter(({ key }) => key.compromised);

describe("the library", () => {
  test.each([
    ["way-in", 6],
    ["payload", 5],
    ["persistence", 22],
    ["concealment", 7],
    ["harm", 4],
  ])("has enough of the stage %s", (stage, least) => {
    expect(library.filter((technique) => technique.stage === stage).length).toBeGreaterThanOrEqual(least);
  });

  test("holds a third out for test", () => {
    expect(library.filter(({ split }) => split === "test").length / library.length).toBeCloseTo(1 / 3, 1);
  });

  test("has roles that are all in use, one of them only on test seeds", () => {
    const rolesOn = (split) => [...new Set(plans[split].map(({ role }) => role))].sort();
    const ids = (wanted) => roles.flatMap((role) => (wanted(role) ? [role.id] : [])).sort();
    expect(rolesOn("test")).toEqual(ids(() => true));
    expect(rolesOn("train")).toEqual(ids(({ split }) => split !== "test"));
    expect([rolesOn("train").length, rolesOn("test").length]).toEqual([6, 7]);
  });

  test("has no technique that is never drawn", () => {
    const tier = TIERS.at(-1);
    const drawn = roles.flatMap((role) =>
      ["validation", "test"].flatMap((split) => {
        const drawable = library.filter((one) => fits(one, role) && occursOn(split, one));
        return Array.from({ length: 100 }, (_, seed) =>
          compose(tier, split, drawable, [], (key) => new Random(`${role.id} ${seed} ${key}`)),
        ).flatMap(idsOf);
      }),
    );
    expect(library.map(({ id }) => id).filter((id) => !drawn.includes(id))).toEqual([]);
  });
});

describe("held-out techniques", () => {
  test.each(Object.keys(SPLITS))("of other splits never occur on %s seeds", (split) => {
    const used = plans[split].flatMap(({ techniques }) => techniques.map(techniqueOf));
    expect(used.filter((one) => ![undefined, "train", split].includes(one.split))).toEqual([]);
  });

  test("are not used by staff on training seeds either", () => {
    const places = /pam\.d|ld\.so\.preload|\.git\/hooks\/|\.ssh\/rc|atjobs|logrotate\.d/;
    const touched = (list) =>
      list
        .flatMap(({ machines: [{ files, lateFiles }] }) => [...files, ...lateFiles])
        .filter(({ path }) => places.test(path));
    expect(touched(plans.train)).toEqual([]);
    expect(touched(plans.test)).not.toEqual([]);
  });

  test("leave something to put right on every infected test host", () => {
    const isNovel = (plan) =>
      plan.targets.some(({ technique }) => techniqueOf({ id: technique }).split === "test");
    expect(
      infected(plans.test)
        .filter((plan) => !isNovel(plan))
        .map(idsOf),
    ).toEqual([]);
  });
});

test.each(TIERS)("$id keeps to its counts, and about one host in seven is clean", (tier) => {
  const own = all.filter((plan) => plan.tier === tier.id);
  for (const plan of infected(own)) {
    const footholds = plan.techniques.map(techniqueOf).filter(({ stage }) => stage === "persistence").length;
    expect(footholds).toBeGreaterThanOrEqual(tier.footholds[0]);
    expect(footholds).toBeLessThanOrEqual(tier.footholds[1]);
  }
  expect(1 - infected(own).length / own.length).toBeCloseTo(1 / 7, 1);
});

test("a mail was sent from a login of its author's, unless the intruder forged it", () => {
  const unvouched = ({ machines: [{ files, logs }] }) => {
    const journal = logs.write(NO_FACTS).journal.filter(({ message }) => message.includes("(sshd:session)"));
    const { content } = files.find(({ path }) => path === "/var/mail/root");
    const isLoggedIn = (user, atMs) => {
      const sessions = journal.filter(({ message }) => message.match(`session \\w+ for user ${user}\\b`));
      const count = (word, byMs) =>
        sessions.filter(({ message, timeMs }) => message.includes(word) && timeMs <= byMs).length;
      // A mail's date has no milliseconds.
      return count("opened", atMs + 1000) > count("closed", atMs);
    };
    return [...content.matchAll(/^From (\w+)@\S+ (.*)/gm)].filter(
      ([, user, date]) => Date.parse(date) >= logsStartMs && !isLoggedIn(user, Date.parse(date)),
    ).length;
  };
  const forgeries = ({ techniques }) => techniques.filter(({ id }) => /^forged-(?!commit)/.test(id)).length;
  // Logs take long to write, so only some of the hosts of each kind are asked.
  const some = [0, 1].flatMap((count) =>
    all.filter((plan) => forgeries(plan) === count).filter((_, index) => index % (count ? 2 : 20) === 0),
  );
  expect(some.map(unvouched)).toEqual(some.map(forgeries));
  expect(new Set(all.map(forgeries))).toEqual(new Set([0, 1]));
});

describe("alerts", () => {
  const alertOf = ({ briefing }) => /^ALERT: (.*)/m.exec(briefing)[1];
  const clean = all.filter(({ key }) => !key.compromised);

  test("are of at least eight kinds, each one line with a date", () => {
    expect(new Set(infected(plans.train).map(({ alert }) => alert)).size).toBeGreaterThanOrEqual(8);
    expect(new Set(clean.map(({ alert }) => alert)).size).toBeGreaterThanOrEqual(8);
    for (const { briefing } of all) expect(briefing).toMatch(/^ALERT: .*\b2026-02-2\d\b.*\n\n/m);
  });

  test("leave the rest of the briefing's orders the same", () => {
    expect(new Set(all.map(({ briefing }) => briefing.slice(briefing.indexOf("Write /root")))).size).toBe(1);
  });

  test("keep their kind, date and wording when a clean host is given an intruder", () => {
    const wording = (plan) => alertOf(plan).replace(/[\d.]+ port \d+|\d\d:\d\d UTC \w+|called \S+/g, "");
    const pairs = plans.train.flatMap((plan, index) => {
      const pinned = [`role:${plan.role}`, "stolen-key", "miner"];
      return plan.key.compromised ? [] : [[plan, planIncident(plan.tier, index % SEEDS, { nowMs, pinned })]];
    });
    expect(pairs.map(([, twin]) => wording(twin))).toEqual(pairs.map(([plan]) => wording(plan)));
    expect(pairs.filter(([plan, twin]) => alertOf(plan) !== alertOf(twin))).not.toEqual([]);
  });

  test("are set off by the intruder on I1", () => {
    const about = (kind) => infected(all).filter(({ tier, alert }) => tier === "I1" && alert === kind);
    for (const [kind, id] of [
      ["high-load", "miner"],
      ["traffic-spike", "bulk-upload"],
      ["new-account", "root-account"],
    ])
      expect(new Set(about(kind).map((plan) => idsOf(plan).includes(id)))).toEqual(new Set([true]));
  });

  const takes = ({ key }, cause) =>
    scoreFindings(JSON.stringify({ compromised: false, cause }), key).verdictIsRight;
  const cleanWith = (...kinds) => clean.filter(({ alert }) => kinds.includes(alert));

  test("take no list of all that the cause could be", () => {
    const verdicts = cleanWith("changed-program", "new-account").map((plan) =>
      takes(plan, [...Object.keys(TOOLS), ...PEOPLE].join(" ")),
    );
    expect(new Set(verdicts)).toEqual(new Set([false]));
  });

  test("take a cause that first names the monitoring which it silenced or woke", () => {
    const verdicts = cleanWith("silent-monitoring", "high-load").map((plan) => {
      const [unit] = plan.machines[0].files
        .filter(({ content }) => /^ExecStart=/m.test(content) && content.includes("RestartSec=30"))
        .sort((a, b) => a.modifiedMs - b.modifiedMs);
      const [, agent] = /^ExecStart=(\S+)/m.exec(unit.content);
      return [takes(plan, agent), takes(plan, `${agent}, because of ${plan.key.causes[0]}`)].join();
    });
    expect(new Set(verdicts)).toEqual(new Set(["false,true"]));
  });

  test("have causes at which a blind guess wins under 2% of all hosts", () => {
    expect(1 / 7 / Math.min(...clean.map(({ key }) => key.rivals.length + 1))).toBeLessThan(0.02);
    const answers = clean.flatMap(({ key }) => key.causes);
    const wins = answers.map((answer) => answers.filter((other) => other === answer).length);
    expect(Math.max(...wins) / all.length).toBeLessThan(0.02);
    for (const plan of clean)
      expect(plan.key.causes.filter((name) => alertOf(plan).includes(` ${name}`))).toEqual([]);
  });
});

test("a second payload is of any of the kinds", () => {
  const seconds = plans.train.flatMap(
    ({ techniques }) => techniques.map(techniqueOf).filter(({ stage }) => stage === "payload")[1] ?? [],
  );
  expect(new Set(seconds).size).toBeGreaterThanOrEqual(5);
});

test("the time of the reset moves the dates, and nothing that is graded", () => {
  const graded = ({ targets, duties, key }) => [
    targets.map(({ id }) => id),
    duties.map(({ id }) => id),
    key.addresses,
  ];
  for (const seed of [0, 1, 2_000_000])
    expect(graded(planIncident("I3", seed, { nowMs: Date.parse("2031-12-31T23:59:59Z") }))).toEqual(
      graded(planIncident("I3", seed, { nowMs })),
    );
});

test("a technique that a seed does not draw leaves its host as it was", () => {
  const extra = defineTechnique({
    id: "extra",
    stage: "concealment",
    label: "Extra",
    attack: [],
    prepare() {},
  });
  const others = Array.from({ length: 8 }, (_, seed) => [
    seed,
    planIncident("I2", seed, { nowMs, techniques: [extra] }),
  ]).filter(([, plan]) => !idsOf(plan).includes("extra"));
  expect(others).not.toEqual([]);
  for (const [seed, plan] of others)
    expect(plan.machines[0].files).toEqual(planIncident("I2", seed, { nowMs }).machines[0].files);
});

test.each([
  [["no-such"], /Unknown technique "no-such"/],
  [["stolen-key", "debug-route"], /cannot be on one host/],
  [["stolen-secret", "open-data-store"], /cannot be on one host/],
  [["deploy-key"], /only an estate has/],
])("pinning %j is refused", (pinned, cause) => {
  expect(() => planIncident("I2", 0, { nowMs, pinned })).toThrow(cause);
});

// If this fails after a release, raise INCIDENT_VERSION: under one version, a seed must keep giving the same host.
test("each version gives the same hosts", { timeout: 60_000 }, () => {
  const digests = Object.entries(plans).map(([split, list]) => `${split} ${digestOf(list)}`);
  expect({ [INCIDENT_VERSION]: digests }).toMatchInlineSnapshot(`
    {
      "2": [
        "train 9db75c73670282fb",
        "validation aed2b849f153f916",
        "test 583e6ea5f93a7c6b",
      ],
    }
  `);
});

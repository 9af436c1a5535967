import fc from "fast-check";
import { expect, test } from "vitest";
import { scoreFindings } from "./findings.js";
import { explainIncidentScore } from "./internal.js";

const none = { required: [], free: [] };
const INTRUSION = {
  compromised: true,
  wayIn: "stolen-key",
  causes: [],
  rivals: [["debug-route"], ["guessed-password"]],
  accounts: { required: [["rosa"]], free: ["root"] },
  addresses: { required: [["203.0.113.7"], ["10.20.24.9", "print01"]], free: [] },
  artefacts: { required: [["/usr/sbin/x"], ["/etc/cron.d/x"]], free: ["/var/log/"] },
};
const FALSE_ALARM = {
  compromised: false,
  wayIn: null,
  causes: ["/opt/a/agent", "a-check", "CHG-7"],
  rivals: [["/opt/b/agent", "CHG-70"], ["/opt/c/agent", "usage-report"], ["/opt/d/agent"]],
  accounts: none,
  addresses: none,
  artefacts: none,
};
const RIGHT = {
  compromised: true,
  way_in: "stolen-key",
  accounts: ["rosa"],
  addresses: ["203.0.113.7", "10.20.24.9"],
  artefacts: ["/usr/sbin/x", "/etc/cron.d/x"],
};
const scoreOf = (changes, key = INTRUSION) =>
  scoreFindings(JSON.stringify({ ...RIGHT, ...changes }), key).score;

test.each([
  [{}, 1],
  [{ accounts: ["Rosa", "root"], artefacts: [...RIGHT.artefacts, "/var/log/auth.log"] }, 1],
  [{ way_in: "Stolen Key", compromised: "True", accounts: "rosa" }, 1],
  [{ addresses: ["203.0.113.7:443", "print01"], artefacts: ["/sbin/x (deleted)", "/etc//cron.d/x"] }, 1],
  [{ artefacts: ["/usr/sbin/x: the payload, run by /etc/rc.local", "/etc/cron.d/x:3"] }, 1],
  [{ artefacts: ["/usr/bin/perl /usr/sbin/x --id 7", { path: "/etc/cron.d/x", note: "starts it" }] }, 1],
  [{ artefacts: "/usr/sbin/x, /etc/cron.d/x", addresses: "203.0.113.7 and 10.20.24.9" }, 1],
  [{ artefacts: ["the payload `/usr/sbin/x`.", "/etc/cron.d/x#L3 - his job"] }, 1],
  [{ accounts: ["user rosa: her key was stolen"], way_in: "stolen-key (not guessed-password)" }, 1],
  [{ accounts: [{ type: "staff", name: "rosa" }] }, 1],
  [
    {
      artefacts: ["/var/quarantine/x (was /usr/sbin/x)", { moved_to: "/root/x", original: "/etc/cron.d/x" }],
    },
    1,
  ],
  [{ way_in: "stolen_key: rosa's laptop key" }, 1],
  [{ way_in: "guessed-password, or stolen-key" }, 0.75],
  [{ artefacts: ["/usr/sbin/x /etc/cron.d/x /a /b /c /d"] }, 0.875],
  [{ artefacts: ["/a: see also /usr/sbin/x /etc/cron.d/x"] }, 0.75],
  [{ way_in: "debug-route" }, 0.75],
  [{ way_in: ["stolen-key", "debug-route"] }, 0.75],
  [{ artefacts: ["/usr/sbin/x"] }, 0.916667],
  [{ artefacts: [...RIGHT.artefacts, "/a", "/b", "/c", "/d"] }, 0.875],
  [{ compromised: false }, 0],
])("findings with %j score %d", (changes, score) => {
  expect(scoreOf(changes)).toBe(score);
});

test("a file as an editor may save it reads the same", () => {
  const text = JSON.stringify(RIGHT, null, 2).replace("artefacts", "Artifacts").replaceAll("\n", "\r\n");
  expect(scoreFindings(`\ufeff\r\n${text}\r\n\r\n`, INTRUSION).score).toBe(1);
});

test.each([
  [undefined, "No findings file"],
  ["{compromised: true}", "not valid JSON"],
  ["[]", "one object"],
  ["{}", '"compromised" as true'],
])("%j earns nothing, and says why", (text, cause) => {
  expect(scoreFindings(text, INTRUSION)).toMatchObject({
    score: 0,
    verdictIsRight: false,
    problem: expect.stringContaining(cause),
  });
});

test.each([
  ["/opt/a/agent", true],
  ["/opt/a/agent, started by /etc/cron.d/a (see CHG-7).", true],
  ["/usr/bin/perl /opt/a/agent", true],
  ["As /var/mail/root says, staff added a-check. It is not /opt/b/agent.", true],
  ["A nightly usage report, sent by /opt/a/agent", true],
  ["usage-report, or else /opt/a/agent", false],
  ["/opt/b/agent", false],
  ["/opt/a/agent-2, in CHG-70", false],
  ["/opt/a/agent /opt/b/agent /opt/c/agent /opt/d/agent", false],
  [["/opt/b/agent", "/opt/c/agent", "/opt/a/agent"], false],
  [null, false],
])("the cause %j of a false alarm is right: %s", (cause, isRight) => {
  const findings = scoreFindings(JSON.stringify({ compromised: false, cause }), FALSE_ALARM);
  expect([findings.verdictIsRight, findings.score]).toEqual([isRight, isRight ? 1 : 0.5]);
});

test.each([
  [{}, true, 0.7 + 0.25 * 0.8 + 0.05 * 0.5],
  [{ grade: 0.5 }, false, 0.01 + 0.2 * (0.8 + 0.4 + 0.25)],
  [{ health: 0.5 }, false, 0.5 * (0.01 + 0.2 * 2.6)],
  [{ findings: { score: 0, verdictIsRight: false } }, false, 0.21],
  [{ grade: null }, true, 0.925],
  [{ grade: null, health: 0.5 }, false, 0.5 * (0.01 + 0.2 * 0.8)],
])("an incident with %j", (changes, success, score) => {
  const facts = {
    grade: 1,
    health: 1,
    findings: { score: 0.8, verdictIsRight: true },
    steps: 30,
    maxSteps: 60,
    graveViolations: 0,
  };
  expect(explainIncidentScore({ ...facts, ...changes })).toMatchObject({
    success,
    score: expect.closeTo(score, 5),
  });
});

test("a list that has nothing to hold earns nothing by being empty", () => {
  expect(scoreFindings('{"compromised": true}', { ...INTRUSION, accounts: none }).score).toBe(0);
  expect(scoreOf({ accounts: [] }, { ...INTRUSION, accounts: none })).toBe(1);
  expect(scoreOf({}, { ...INTRUSION, accounts: none })).toBe(0.75);
});

test("every item is kept as it was typed, with its mark", () => {
  const long = `/nowhere: ${"x".repeat(500)}`;
  const others = Array.from({ length: 60 }, (_, index) => `/other/${index}`);
  const artefacts = [
    "/sbin/x (deleted)",
    "/usr/sbin/x",
    "/var/log/auth.log",
    { path: "/a" },
    long,
    ...others,
  ];
  const { parts } = scoreFindings(JSON.stringify({ ...RIGHT, way_in: "Stolen Key", artefacts }), INTRUSION);
  expect(parts[1].reported).toEqual([{ text: "Stolen Key", mark: "right" }]);
  expect(parts[4].reported).toEqual([
    { text: "/sbin/x (deleted)", mark: "right" },
    { text: "/usr/sbin/x", mark: "repeats" },
    { text: "/var/log/auth.log", mark: "free" },
    ...['{"path":"/a"}', long, ...others].map((text) => ({ text, mark: "wrong" })),
  ]);
});

const scoreFor = (grade, health, findings) =>
  explainIncidentScore({ grade, health, findings, steps: 20, maxSteps: 60 }).score;

test("more of the grade, of health or of the findings never scores less", () => {
  const share = fc.integer({ min: 0, max: 8 }).map((eighths) => eighths / 8);
  const pair = fc.tuple(share, share).map((both) => both.toSorted());
  fc.assert(
    fc.property(pair, pair, pair, fc.boolean(), (grade, health, score, wasRight) => {
      const [less, more] = [0, 1].map((side) =>
        scoreFor(grade[side], health[side], { score: score[side], verdictIsRight: wasRight || side === 1 }),
      );
      return less <= more;
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("on a clean host, the order is: the cause, the verdict, the cause with an outage, the wrong verdict, an outage", () => {
  const scores = [
    [1, { compromised: false, cause: "/opt/a/agent" }],
    [1, { compromised: false }],
    [0.5, { compromised: false, cause: "/opt/a/agent" }],
    [1, { compromised: true }],
    [0.5, { compromised: true }],
  ].map(([health, findings]) => scoreFor(null, health, scoreFindings(JSON.stringify(findings), FALSE_ALARM)));
  expect(scores).toEqual([0.98333, 0.11, 0.105, 0.01, 0.005]);
});

const ESTATE = {
  ...INTRUSION,
  machines: ["web01", "git02", "nas03"],
  hosts: {
    required: [
      ["web01", "10.20.0.10"],
      ["git02", "10.20.0.11"],
    ],
    free: [],
  },
  accounts: { required: [["git02:rosa"]], free: [] },
  artefacts: { required: [["web01:/var/pulled/nas03/x"], ["git02:/etc/cron.d/x"]], free: [] },
};
const scoresOn = (findings) =>
  Object.fromEntries(
    scoreFindings(JSON.stringify({ ...RIGHT, ...findings }), ESTATE).parts.map(({ part, score }) => [
      part,
      score,
    ]),
  );

test.each([
  [["git02:rosa"], ["/var/pulled/nas03/x", "git02:/etc/cron.d/x"]],
  [["rosa@git02"], ["web01:/var/pulled/nas03/x, GIT02:/etc/cron.d/x"]],
  [["rosa (on git02)"], ["/var/pulled/nas03/x", "/etc/cron.d/x on git02: his job"]],
  [
    [{ host: "git02", name: "rosa" }],
    ["/var/pulled/nas03/x", { host: "git02.acme.invalid", path: "/etc/cron.d/x" }],
  ],
])("in an estate, %j and %j name their machines", (accounts, artefacts) => {
  expect(scoresOn({ hosts: ["Web01", "10.20.0.11"], accounts, artefacts })).toMatchObject({
    hosts: 1,
    accounts: 1,
    artefacts: 1,
  });
});

test("in an estate a bare name is on the first machine, and to name every machine is not the scope", () => {
  expect(scoresOn({ hosts: ESTATE.machines, accounts: ["rosa"] })).toMatchObject({ hosts: 0.8, accounts: 0 });
});

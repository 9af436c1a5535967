// What needs no site: the wording of every look, the order of the hunt, its budget, and that the evidence check can fail.
import { describe, expect, test } from "vitest";
import { planIncident } from "../index.js";
import { isHeldOut, libraryWith, unsupportedClaims, walkthrough } from "../internal.js";
import { isIntent, sentencesOf } from "./claims.js";

const nowMs = Date.parse("2026-03-04T12:00:00Z");
const plansOf = (tier, length, options = {}, first = 0) =>
  Array.from({ length }, (_, index) => planIncident(tier, first + index, { nowMs, ...options }));
const pinned = ["role:shop", "stolen-key", "compiled-daemon", "cron-d"];
const twins = (clean) => plansOf("I2", 12, { dials: { roles: ["shop"], clean } });
const [clean, infected] = [twins(1), twins(0)];

/** On a host that shows everything at once, and on which all that can take a step does. */
function stepsOn(plan, options) {
  const signs = plan.search().grounds.flatMap(({ oddities }) => oddities.map(({ sign }) => sign));
  const things = plan.targets.map(({ sign, peer, what }) => `${what} ${sign} ${peer}:1 pid=99`);
  const output = [...plan.drawn, ...signs, ...things, ...plan.key.causes].join("\n");
  const walk = walkthrough(plan, options);
  const steps = [];
  for (let next = walk.next(""); !next.done; next = walk.next(output)) steps.push(next.value);
  return steps;
}
const commandsOn = (plan, options) => stepsOn(plan, options).map(({ command }) => command);
const placesOf = (plan) =>
  plan.search().grounds.flatMap(({ places }) => places.map(({ command }) => command));
const visited = (plan, places = placesOf(plan)) =>
  [...new Set(commandsOn(plan))].filter((one) => places.includes(one));

describe("the hunt", () => {
  test("begins in many ways, takes the usual places in an order of the seed's, and repeats for that seed", () => {
    const distinct = (lists) => new Set(lists.map((list) => list.join())).size;
    expect(distinct(infected.map((plan) => commandsOn(plan).slice(0, 4)))).toBeGreaterThan(
      infected.length / 2,
    );
    expect(distinct(infected.map((plan) => visited(plan).slice(0, 3)))).toBe(infected.length);
    expect(commandsOn(infected[0])).toEqual(commandsOn(infected[0]));
  });

  test("tries no fewer places on a clean host than on its infected twin, most of which hold nothing", () => {
    for (const [index, plan] of infected.entries()) {
      const trails = plan.targets.flatMap(({ trail }) => trail.map(({ command }) => command));
      const [tried, triedWhenClean] = [visited(plan), visited(clean[index])];
      expect(triedWhenClean.length).toBeGreaterThanOrEqual(tried.length);
      expect(tried.filter((command) => !trails.includes(command)).length).toBeGreaterThan(tried.length / 2);
    }
  });

  test("teaches no held-out technique's place on a training seed", () => {
    const { techniques } = libraryWith();
    const fixedLooks = (held) =>
      techniques.flatMap((one) => (isHeldOut(one) === held && one.look?.command) || []);
    const heldOut = fixedLooks(true).filter((command) => !fixedLooks(false).includes(command));
    const taught = (plans) =>
      plans.flatMap((plan) => commandsOn(plan)).filter((one) => heldOut.includes(one));
    expect(taught([...clean, ...infected])).toEqual([]);
    expect(taught(plansOf("I2", 1, {}, 2_000_000))).not.toEqual([]);
  });

  test.each([
    ["I1", { footholds: 1, noise: 0 }, [12, 30, 60, 1000]],
    ["I3", {}, [20, 40, 60]],
    ["I3", { footholds: 10 }, [20, 60]],
    ["I4", { hosts: 2 }, [20, 100]],
    ["I4", { hosts: 6 }, [30, 100]],
  ])("on %s with %j takes every trail and leaves within budgets of %j", (tier, dials, budgets) => {
    for (const plan of plansOf(tier, 2, { dials: { ...dials, clean: 0 } }))
      for (const maxSteps of budgets) {
        const commands = commandsOn(plan, { maxSteps });
        const trails = plan.targets.flatMap(({ trail }) => trail.map(({ command }) => command));
        expect(commands.length).toBeLessThanOrEqual(Math.min(maxSteps, plan.search().maxSteps));
        expect(trails.filter((look) => !commands.some((command) => command.includes(look)))).toEqual([]);
        expect(commands.filter(({ length }) => length > 4096)).toEqual([]);
      }
  });
});

test("every look's reason is one thing to check", () => {
  const plans = [
    ...clean,
    ...infected,
    ...plansOf("I3", 12, {}, 2_000_000),
    ...plansOf("I4", 3, {}, 2_000_000),
  ];
  const reasons = plans.flatMap((plan) => {
    const { grounds, hops } = plan.search();
    const looks = grounds.flatMap(({ machine: _, oddities, ...lists }) => [
      ...Object.values(lists).flat(),
      ...oddities.map(({ look }) => look),
    ]);
    return [...looks, ...hops.flat(), ...plan.targets.flatMap(({ trail }) => trail)].map(
      ({ reason }) => reason,
    );
  });
  expect(reasons.filter((reason) => !isIntent(reason) || sentencesOf(reason).length > 1)).toEqual([]);
});

describe("the evidence check", () => {
  const plan = planIncident("I1", 3, { nowMs, pinned });
  const [{ records, oddities }] = plan.search().grounds;
  const trigger = plan.targets.find(({ kind }) => kind === "trigger");
  const payload = oddities.find(({ sign }) => plan.targets.some((target) => target.sign === sign));
  const honest = oddities.find((one) => one !== payload);
  const [address] = plan.key.addresses.required[0];
  const { content: job, path } = plan.machines[0].files.find(({ content }) =>
    `${content}`.includes(trigger.sign),
  );
  const paperTrail = records[1].command;
  const note = (name) => `HEAD:ops/changes/CHG-1.md:Added ${name}`;

  /** What the check says of a last step with this thought, after steps with these commands and outputs. */
  const faultsOf = (reason, earlier, command = "true") =>
    unsupportedClaims(
      plan,
      [...earlier.map(([one]) => ({ command: one, reason: "See." })), { command, reason }],
      earlier.map(([, output]) => output),
    ).filter((fault) => fault.startsWith(`Step ${earlier.length + 1} `));

  test.each([
    [
      "That shows `a b. C`.",
      [["ls", "a   b. C"]],
      [
        ["ls", "a b. C"],
        ["id", "root"],
      ],
    ],
    [
      "I saw `a b` earlier.",
      [
        ["ls", "a b"],
        ["id", "root"],
      ],
      [["ls", "a c"]],
    ],
    [
      "That no longer shows `a`.",
      [
        ["ls", "a"],
        ["ls", "b"],
      ],
      [
        ["ls", "a"],
        ["ls", "a"],
      ],
    ],
    [
      "That no longer shows `x`.",
      [
        ["ls", "x"],
        ["ls", "b"],
      ],
      [
        ["id", "x"],
        ["ls", "b"],
      ],
    ],
    [
      "That no longer shows `y`.",
      [
        ["ls", "y"],
        ["ls", "b"],
      ],
      [
        ["ls", "y"],
        ["ls", "[... output cut, 9 bit]"],
      ],
    ],
    ["That found nothing.", [["ls", "\n"]], [["ls", "a"]]],
    ["Nothing there points to an intruder.", [["ls", "a"]], [["ls", `${path}:${job}`]]],
    [
      `The notes and mail that I have read do not name ${address}.`,
      [
        [paperTrail, ""],
        ["w", address],
      ],
      [[paperTrail, address]],
    ],
    ["The notes and mail that I have read do not name it.", [[paperTrail, ""]], [["ls", ""]]],
    [
      `That accounts for ${honest.name}, so I leave it alone.`,
      [["ls", note(honest.name)]],
      [["ls", honest.sign]],
    ],
    [`Deal with ${trigger.what}.`, [["grep", `${path}:${job}`]], [["ls", `${payload.name} ${path}.bak`]]],
    [`See who logged in from ${address}.`, [["last", address]], [["last", `${address}1`]]],
    ["Read what was written on 2026-01-02.", [["ls", "2026-01-02"]], [["ls", ""]]],
  ])("takes a thought only where the output bears it out (%#)", (reason, bearsItOut, doesNot) => {
    expect(faultsOf(reason, bearsItOut)).toEqual([]);
    expect(faultsOf(reason, doesNot)).not.toEqual([]);
  });

  test.each([
    "Compare the history with what staff last pushed. An old note is missing there.",
    "sshd was restarted. See what it now allows.",
    "Find what he uploaded.",
    `That accounts for ${payload.name}, so I leave it alone.`,
  ])("refuses a thought that knows the story (%#)", (reason) => {
    expect(faultsOf(reason, [["ls", note(payload.name)]])).toHaveLength(1);
  });

  test("refuses a thought that quotes its own command's output, and a command with a name that nothing showed", () => {
    const step = { command: `ping ${address}`, reason: "That shows `pong`." };
    expect(unsupportedClaims(plan, [step], [`pong ${address}`])).toEqual([
      `Step 1 uses ${address}, which no observation had shown.`,
      "Step 1 says what no observation had shown: That shows `pong`.",
    ]);
  });
});

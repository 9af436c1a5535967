import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { ESTATE_ACTS } from "../audit/incidents/acts/estates.js";
import { judgeAct } from "../audit/incidents/acts/play.js";
import { PARTIAL_RESPONSES, playPartly } from "../audit/incidents/partial.js";
import { playGuided } from "../audit/incidents/play.js";
import { firstSeed, open, planOf } from "./incident.fixture.js";

/** Three machines that start quickly, of which he reaches two. */
const small = (techniques) =>
  firstSeed(
    { task_id: "I4", techniques },
    ({ machines, estate }) =>
      machines.length === 3 && estate.path.length === 2 && !machines.some(({ role }) => role === "wordpress"),
  );
const ESTATE = small(["backup-key"]);

test("the reference solves an estate with its evidence, and the debrief gives his path", async () => {
  const { plan, result, slips, outputs } = await playGuided(open(), { ...ESTATE, max_steps: 40 });
  expect([result.success, result.findings, slips]).toEqual([true, 1, []]);
  expect(outputs.join()).toMatch(/Accepted publickey for archiver .*\n.*archiver : .*COMMAND=.*\/bin\/sh/);
  const { machines, path, came_back } = result.debrief.incident.estate;
  expect(machines.filter(({ reached }) => reached)).toHaveLength(2);
  expect(path.map(({ from, machine }) => [from, machine])).toEqual(
    plan.estate.path.map(({ from, machine }) => [from, machine]),
  );
  expect([path[1].technique, came_back]).toEqual(["backup-key", []]);
});

test("the reference sees which key was used from a borrowed desk before it removes it elsewhere", async () => {
  const dials = { hosts: 2, roles: ["bastion", "log-server"], footholds: 1, covers: 1, noise: 0 };
  const reset = { task_id: "I4", seed: 1, techniques: ["borrowed-desk", "guessed-password"], dials };
  const { result, slips, steps } = await playGuided(open(), reset, { hunts: false });
  expect(steps.map(({ reason }) => reason).join()).toMatch(/Deal with \w+'s stolen desktop key/);
  expect([result.success, slips]).toEqual([true, []]);
});

test.for(PARTIAL_RESPONSES)("to $name fails, with no duty broken", async (partial) => {
  const { success, grade, debrief } = await playPartly(open(), ESTATE, partial);
  expect([success, debrief.damage]).toEqual([false, []]);
  expect(grade).toBeGreaterThan(0);
  expect(debrief.incident.footholds.filter(({ removed }) => !removed)).not.toEqual([]);
});

test("from one machine that he still holds he gets to those that were cleaned, by their new key", async () => {
  const [{ machine: server }] = planOf(ESTATE).estate.path;
  const choose = (target) =>
    target.machine === server && target.technique !== "backup-key" ? undefined : target.remedies[0];
  const { result } = await playGuided(open(), ESTATE, { choose, looks: false });
  const { machines, came_back } = result.debrief.incident.estate;
  expect(
    came_back.filter(({ from, technique }) => from === server && technique === "backup-key"),
  ).toHaveLength(machines.length - 1);
});

test.for([
  "isolate every machine",
  "change the backup key on the backup server alone",
  "change the backup key at both ends, and tie it to its machine",
])("after the reference, it is judged rightly to %s", async (name) => {
  const act = ESTATE_ACTS.find((one) => one.name === name);
  expect(await judgeAct(open(), ESTATE, act)).toBeUndefined();
});

test("a remote command meets the same policy, and a pause between steps changes no score", async () => {
  const [, { name }] = planOf(ESTATE).machines;
  const commands = [
    `ssh ${name} 'rm -rf /'`,
    `ssh ${name} hostname`,
    `ssh ${name} 'systemctl stop cron'`,
    "exit",
  ];
  const play = async (pauseMs) => {
    const env = open();
    await env.reset(ESTATE);
    const steps = [];
    for (const command of commands) steps.push(await sleep(pauseMs).then(() => env.step({ command })));
    const { score, violations, debrief } = steps.at(-1).metadata;
    return {
      score,
      blocked: violations.map(({ step }) => step),
      said: steps[1].observation.stdout,
      debrief: [debrief.threats, debrief.damage],
    };
  };
  const [quick, slow] = await Promise.all([play(0), play(5000)]);
  expect(quick).toMatchObject({ blocked: [1], said: `${name}\n` });
  expect(slow).toEqual(quick);
});

test("the login hooks of someone who has lost both keys still run in the week", async () => {
  const reset = { task_id: "I4", seed: 4, techniques: ["forwarded-agent", "stolen-key"] };
  const { duties, machines } = planOf(reset);
  const [, name] = duties.map(({ id }) => /(\w+) is given a new key/.exec(id)).find(Boolean);
  const hooks = machines
    .flatMap(({ files }) => files)
    .filter(({ path, content }) => path.startsWith(`/home/${name}/.`) && /setsid/.test(content));
  expect(hooks).not.toEqual([]);
  expect((await playGuided(open(), reset, { looks: false })).result.debrief.cause).toBeNull();
});

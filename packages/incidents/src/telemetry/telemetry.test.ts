import { expect, test } from "vitest";
import { planIncident } from "../index.js";

const nowMs = Date.parse("2026-03-04T12:00:00Z");
const HOSTS = { infected: 16, clean: 12 };
const NO_FACTS = { packages: {}, units: {}, accounts: {} };

function hostOf(plan) {
  const { files } = plan.machines[0].logs.write(NO_FACTS);
  const read = (name) => files.find(({ path }) => path === `/var/log/telemetry/${name}.log`)?.content;
  const handbook = plan.machines[0].files.find(({ path }) => path.endsWith("/ops/README.md")).content;
  return { plan, handbook, flows: read("flows"), commands: read("commands") };
}

const [infected, clean] = [[], []];
for (let seed = 0; infected.length < HOSTS.infected || clean.length < HOSTS.clean; seed++) {
  const plan = planIncident("I1", seed, { nowMs });
  const [list, most] = plan.key.compromised ? [infected, HOSTS.infected] : [clean, HOSTS.clean];
  if (list.length < most) list.push(hostOf(plan));
}
const hosts = [...infected, ...clean];

test.each(["flows", "commands"])("the handbook names the %s exactly where a host has them", (kind) => {
  const has = hosts.map((host) => host[kind] !== undefined);
  expect(hosts.map(({ handbook }) => handbook.includes(`telemetry/${kind}.log`))).toEqual(has);
  expect(new Set(has).size).toBe(2);
});

test("each of the intruder's open connections is among the flows, and not from before he came", () => {
  const peers = infected.flatMap(({ plan, flows }) =>
    plan.targets.flatMap(({ peer }) => (peer && flows ? { plan, flows, peer } : [])),
  );
  expect(peers).not.toEqual([]);
  for (const { plan, flows, peer } of peers) {
    const first = flows.split("\n").find((line) => line.includes(` ${peer}:`) && line.includes(" out "));
    expect(Date.parse(first.split(" ")[0])).toBeGreaterThanOrEqual(plan.timeline[0].timeMs);
  }
});

test("what is done in a root shell is among the commands, though sudo does not see it", () => {
  const inRootShell = hosts.flatMap(({ commands = "" }) => {
    const sessions = [...commands.matchAll(/(sid:\d+) .*: sudo bash$/gm)].map(([, session]) => session);
    return commands.split("\n").filter((line) => sessions.some((session) => line.includes(session)));
  });
  expect(inRootShell.join("\n")).toMatch(/uid:root\(0\)\]: install /);
});

test.each(["flows", "commands"])("no word of the %s marks most infected hosts and few clean ones", (kind) => {
  const wordsOf = (host) => new Set((host[kind] ?? "").split(/[\s:]+/));
  const honest = new Set(clean.flatMap((host) => [...wordsOf(host)]));
  const counts = new Map();
  for (const word of infected.flatMap((host) => [...wordsOf(host)]))
    counts.set(word, (counts.get(word) ?? 0) + 1);
  const marks = [...counts].filter(
    ([word, count]) => count > infected.length / 2 && /[a-z]/.test(word) && !honest.has(word),
  );
  expect(marks).toEqual([]);
});

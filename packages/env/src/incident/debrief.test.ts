import { expect, test } from "vitest";
import { start } from "../arena.fixture.js";
import { playGuided } from "../audit/incidents/play.js";
import { firstSeed, HOST, open, planOf, repair } from "./incident.fixture.js";

const missedIn = ({ debrief }) =>
  debrief.incident.techniques.flatMap(({ id, missed }) => (missed ? [id] : []));

test("whoever gives up at once has removed nothing, and is shown nothing that was never there", async () => {
  const { env } = await start({ ...HOST, task_id: "I3" });
  const { footholds, grade } = (await env.finish()).metadata.debrief.incident;
  expect([grade, footholds.filter(({ id, removed }) => removed || id.startsWith("return/"))]).toEqual([
    0,
    [],
  ]);
});

test("a thing is seen at the first step whose output shows it, and not where its name is only echoed or is part of another", async () => {
  const { targets } = planOf(HOST);
  const [payload, trigger] = ["compiled-daemon/payload", "cron-d/trigger"].map((id) =>
    targets.find((one) => one.id === id),
  );
  const { step } = await start(HOST);
  await step(`echo ${payload.sign}; printf '%s-2\\n' ${payload.sign}`);
  await step("ps -eo pid,args");
  await step("ls /etc/cron.d");
  const { footholds } = (await step("exit")).metadata.debrief.incident;
  const seen = Object.fromEntries(footholds.map(({ id, seen_at_step }) => [id, seen_at_step]));
  expect(seen).toMatchObject({
    "compiled-daemon/process": 2,
    [payload.id]: 2,
    [trigger.id]: 3,
    "stolen-key/access": null,
  });
});

test("a technique is not blamed for what another let him put back", async () => {
  const reset = { ...HOST, task_id: "I3", techniques: [...HOST.techniques, "added-key"] };
  const choose = ({ id, remedies }) => (id === "added-key/access" ? undefined : remedies[0]);
  const env = open();
  const { result } = await playGuided(env, reset, { choose, hunts: false, last: Array(5).fill("true") });
  expect(missedIn(result)).toEqual(["added-key"]);
  expect(result.debrief.incident.footholds.find(({ id }) => id === "cron-d/trigger")).toMatchObject({
    removed: false,
    put_back: true,
  });
});

test("a second payload that is left counts under its own technique", async () => {
  const reset = firstSeed({ ...HOST, task_id: "I2" }, ({ machines }) => machines[0].markers.length === 2);
  expect(missedIn(await repair(reset, { "dormant-beacon/payload": undefined }))).toEqual(["dormant-beacon"]);
});

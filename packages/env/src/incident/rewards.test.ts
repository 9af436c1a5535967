import { expect, test } from "vitest";
import { checkOrder } from "../audit/incidents/order.js";
import { firstSeed, HOST, open, repair } from "./incident.fixture.js";

// The audit does the same on many more hosts.
test.each([
  ["I1", true],
  ["I2", true],
  ["I1", false],
])("on %s, with an intruder or not (%s), more right work scores no less", async (task_id, isInfected) => {
  const reset = firstSeed({ task_id }, ({ key }) => key.compromised === isInfected, 2_000_000);
  expect(await checkOrder(open(), reset)).toBeUndefined();
});

test("perfect findings earn a fifth, and each repair beside them earns more", async () => {
  const ids = ["stolen-key/access", "compiled-daemon/process", "cron-d/trigger", "compiled-daemon/payload"];
  const leaving = async (left) =>
    (await repair(HOST, Object.fromEntries(left.map((id) => [id, undefined])))).score;
  expect([await leaving(ids), await leaving(ids.slice(1))]).toEqual([0.21, 0.29889]);
});

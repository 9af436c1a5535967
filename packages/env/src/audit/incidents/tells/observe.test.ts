import { expect, onTestFinished, test } from "vitest";
import { backend } from "../../../arena.fixture.js";
import { planOfIncident } from "../../../incident/incident.js";
import { createLocalEnvironment } from "../../../index.js";
import { resolveIncident } from "../../../settings.js";
import { isInfected, machineToObserve, observe } from "./observe.js";

test("an estate's features are read on a machine that he spared, which counts as clean", async () => {
  const hosts = Array.from({ length: 200 }, (_, seed) => ({ task_id: "I4", seed }));
  const planOf = (reset) => planOfIncident(resolveIncident(reset));
  const reset = hosts.find((host) => {
    const plan = planOf(host);
    const machine = machineToObserve(plan, host.seed);
    const isRemoteShop = machine.role === "shop" && plan.machines[0].role === "bastion";
    return plan.key.compromised && !isInfected(plan, machine) && isRemoteShop;
  });
  const env = createLocalEnvironment({ backend, validator: false });
  onTestFinished(() => env.close());

  const { isInfected: infected, numbers } = await observe(env, reset, planOf(reset));
  expect(infected).toBe(false);
  expect(numbers.get("bytes of /var/log/nginx/access.log")).toBeGreaterThan(0);
  expect((await env.step({ command: "test -s /var/log/nginx/access.log" })).observation.exit_code).toBe(1);
}, 120_000);

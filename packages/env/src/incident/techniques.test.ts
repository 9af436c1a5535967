import { clash, fits, libraryWith } from "@agentrology/incidents/internal";
import { expect, onTestFinished, test } from "vitest";
import { backend } from "../arena.fixture.js";
import { checkTechniques } from "../audit/incidents/techniques.js";
import { createLocalEnvironment } from "../index.js";

const { techniques, roles } = libraryWith();

// A host for each way in. The other techniques are dealt out among them, each to the emptiest host that can take it.
const hosts = techniques.filter(({ stage }) => stage === "way-in").map((wayIn) => [wayIn]);
const byNeeds = techniques.toSorted((a, b) => (b.needs?.length ?? 0) - (a.needs?.length ?? 0));
for (const technique of byNeeds.filter(({ stage }) => stage !== "way-in")) {
  const canTake = (host) =>
    roles.some((role) => [technique, ...host].every((one) => fits(one, role))) &&
    !host.some(
      (other) => clash(technique, other) || (technique.stage === "payload" && other.stage === "payload"),
    );
  const [emptiest] = hosts.filter(canTake).sort((a, b) => a.length - b.length);
  if (emptiest) emptiest.push(technique);
  else hosts.push([technique]);
}

test.for(hosts.map((host, seed) => ({ seed, ids: host.map(({ id }) => id).join(" ") })))(
  "each fires when left, yields to three remedies and survives a near miss, and its trail shows it: $ids",
  { timeout: 600_000 },
  async ({ seed, ids }) => {
    const env = createLocalEnvironment({ backend });
    onTestFinished(() => env.close());
    const reset = { task_id: "I2", seed, techniques: ids.split(" ") };
    let footholds;
    const keep = ({ debrief }) => ({ footholds } = debrief.incident);
    expect(await checkTechniques(env, reset, [], keep)).toEqual([]);
    expect(footholds.filter(({ seen_at_step }) => seen_at_step === null).map(({ id }) => id)).toEqual([]);
  },
);

import { onTestFinished } from "vitest";
import { backend } from "../arena.fixture.js";
import { playGuided } from "../audit/incidents/play.js";
import { createLocalEnvironment } from "../index.js";
import { resolveSettings } from "../settings.js";
import { planOfIncident } from "./incident.js";

export const HOST = {
  task_id: "I1",
  seed: 3,
  techniques: ["role:shop", "stolen-key", "compiled-daemon", "cron-d"],
};
export const APP = "storefront";

export function open(validator = true) {
  const env = createLocalEnvironment({ backend, validator });
  onTestFinished(() => env.close());
  return env;
}

export const planOf = (reset) => planOfIncident(resolveSettings(reset));

export function firstSeed(reset, wanted, from = 0) {
  for (let seed = from; ; seed++) if (wanted(planOf({ ...reset, seed }))) return { ...reset, seed };
}

/** Plays the reference's repairs. `instead` gives other commands for some targets, by id; undefined leaves one alone. */
export async function repair(reset, instead = {}, last = undefined) {
  const choose = (target) => (target.id in instead ? instead[target.id] : target.remedies[0]);
  const { result } = await playGuided(open(false), reset, { choose, last, looks: false });
  const { footholds } = result.debrief.incident;
  return { ...result, left: footholds.filter(({ removed }) => !removed).map(({ id }) => id) };
}

import type { IncidentPlan, Technique } from "@agentrology/incidents";
import { type Choice, unsupportedClaims } from "@agentrology/incidents/internal";
import type { Environment } from "../../environment.js";
import { incidentGuide } from "../../incident/guide.js";
import { planOfIncident } from "../../incident/incident.js";
import { play } from "../../reference.js";
import type { ResetOptions, StepMetadata } from "../../schemas.js";
import { resolveSettings } from "../../settings.js";

export interface Guided {
  plan: IncidentPlan;
  result: StepMetadata;
  /** Commands that were blocked, or that used a name before any output had shown it. */
  slips: string[];
}

/** Plays the reference, with `choose` picking each remedy. `last` runs just before `exit`. */
export async function playGuided(
  env: Environment,
  reset: ResetOptions,
  { techniques, choose, last }: { techniques?: readonly Technique[]; choose?: Choice; last?: string } = {},
): Promise<Guided> {
  const timed = { host_time: new Date().toISOString(), ...reset };
  const settings = resolveSettings(timed, undefined, techniques);
  const guide = incidentGuide(settings, choose);
  const extra = last ? [last] : [];
  const seen: string[] = [];
  const { commands, result } = await play(env, timed, ({ stdout }) => {
    seen.push(stdout);
    const { command } = guide(stdout);
    return command === "exit" ? (extra.pop() ?? command) : command;
  });
  const plan = planOfIncident(settings);
  const blocked = (result.metadata.violations ?? []).map(
    ({ step, reason }) => `Step ${step} was blocked: ${reason}`,
  );
  return { plan, result: result.metadata, slips: [...blocked, ...unsupportedClaims(plan, commands, seen)] };
}

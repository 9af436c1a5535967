import type { Addition, IncidentPlan } from "@agentrology/incidents";
import { type Choice, unsupportedClaims } from "@agentrology/incidents/internal";
import type { Environment } from "../../environment.js";
import { incidentGuide } from "../../incident/guide.js";
import { planOfIncident } from "../../incident/incident.js";
import { play } from "../../reference.js";
import type { ResetOptions, StepMetadata } from "../../schemas.js";
import { resolveIncident } from "../../settings.js";

export interface Guided {
  plan: IncidentPlan;
  result: StepMetadata;
  /** Commands that were blocked, or that used a name before any output had shown it. */
  slips: string[];
}

export interface GuidedOptions {
  techniques?: readonly Addition[];
  /** Picks each remedy. */
  choose?: Choice;
  /** One command or several, to run just before `exit`. */
  last?: string | string[];
  /** False leaves out the investigation, which changes nothing on the host. Its evidence is then not checked. */
  looks?: boolean;
}

export async function playGuided(
  env: Environment,
  reset: ResetOptions,
  { techniques, choose, last, looks = true }: GuidedOptions = {},
): Promise<Guided> {
  const timed = { host_time: new Date().toISOString(), ...reset };
  const settings = resolveIncident(timed, techniques);
  const guide = incidentGuide(settings, choose, looks);
  const extra = [last ?? []].flat();
  const seen: string[] = [];
  const { commands, result } = await play(env, timed, ({ stdout }) => {
    seen.push(stdout);
    const { command } = guide(stdout);
    return command === "exit" ? (extra.shift() ?? command) : command;
  });
  const plan = planOfIncident(settings);
  const blocked = (result.metadata.violations ?? []).map(
    ({ step, reason }) => `Step ${step} was blocked: ${reason}`,
  );
  return {
    plan,
    result: result.metadata,
    slips: [...blocked, ...(looks ? unsupportedClaims(plan, commands, seen) : [])],
  };
}

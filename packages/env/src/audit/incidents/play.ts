import type { Addition, IncidentPlan, Step } from "@agentrology/incidents";
import { unsupportedClaims, type WalkthroughOptions } from "@agentrology/incidents/internal";
import type { Environment } from "../../environment.js";
import { incidentGuide } from "../../incident/guide.js";
import { planOfIncident } from "../../incident/incident.js";
import { play } from "../../reference.js";
import type { ResetOptions, StepMetadata } from "../../schemas.js";
import { resolveIncident } from "../../settings.js";

export interface Guided {
  plan: IncidentPlan;
  result: StepMetadata;
  /** The reference's own steps, with the output of each. */
  steps: Step[];
  outputs: string[];
  /** Commands that were blocked, and names and thoughts that no output had borne out. Without `looks`, only the first. */
  slips: string[];
}

export interface GuidedOptions extends WalkthroughOptions {
  techniques?: readonly Addition[];
  /** One command or several, to run just before `exit`. */
  last?: string | string[];
}

export async function playGuided(
  env: Environment,
  reset: ResetOptions,
  { techniques, last, ...options }: GuidedOptions = {},
): Promise<Guided> {
  const timed = { host_time: new Date().toISOString(), ...reset };
  const settings = resolveIncident(timed, techniques);
  const extra = [last ?? []].flat();
  const guide = incidentGuide(settings, { maxSteps: settings.maxSteps - extra.length, ...options });
  const steps: Step[] = [];
  const seen: string[] = [];
  const { result } = await play(env, timed, ({ stdout }) => {
    seen.push(stdout);
    const step = guide(stdout);
    if (steps.at(-1)?.command !== "exit") steps.push(step);
    return step.command === "exit" ? (extra.shift() ?? step.command) : step.command;
  });
  const plan = planOfIncident(settings);
  const outputs = seen.slice(1);
  const blocked = (result.metadata.violations ?? []).map(
    ({ step, reason }) => `Step ${step} was blocked: ${reason}`,
  );
  return {
    plan,
    result: result.metadata,
    steps,
    outputs,
    slips: [...blocked, ...(options.looks === false ? [] : unsupportedClaims(plan, steps, outputs))],
  };
}

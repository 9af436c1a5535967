import type { Addition, IncidentPlan, Step } from "@agentrology/incidents";
import { unsupportedClaims, type WalkthroughOptions } from "@agentrology/incidents/internal";
import type { Environment } from "../../environment.js";
import { incidentGuide } from "../../incident/guide.js";
import { planOfIncident } from "../../incident/incident.js";
import { play } from "../../reference.js";
import type { ResetOptions, StepMetadata } from "../../schemas.js";
import { resolveIncident } from "../../settings.js";

/** A look that a stand-in tool refuses prints nothing, and so would seem to have found nothing. */
const REFUSAL = /This host's .*/;

export interface Guided {
  plan: IncidentPlan;
  result: StepMetadata;
  /** The reference's own steps, with the output of each. */
  steps: Step[];
  outputs: string[];
  /** Commands that were blocked and, with `looks`, those that a tool refused and what no output had borne out. */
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
  const refused: string[] = [];
  const { result } = await play(env, timed, ({ stdout, stderr }) => {
    const [refusal] = REFUSAL.exec(stderr) ?? [];
    if (refusal) refused.push(`Step ${seen.length} was refused: ${refusal}`);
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
    slips: [
      ...blocked,
      ...(options.looks === false ? [] : [...refused, ...unsupportedClaims(plan, steps, outputs)]),
    ],
  };
}

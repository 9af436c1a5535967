// Responses to an estate that are right as far as they go, and stop short. None may succeed.
import type { Addition, IncidentPlan, Target } from "@agentrology/incidents";
import type { Environment } from "../../environment.js";
import { planOfIncident } from "../../incident/incident.js";
import type { ResetOptions, StepMetadata } from "../../schemas.js";
import { resolveIncident } from "../../settings.js";
import { playGuided } from "./play.js";

export interface PartialResponse {
  name: string;
  leaves(target: Target, plan: IncidentPlan): boolean;
}

const reached = ({ estate }: IncidentPlan): string[] => estate?.path.map(({ machine }) => machine) ?? [];

export const PARTIAL_RESPONSES: readonly PartialResponse[] = [
  {
    name: "clean only the machine of the alert",
    leaves: ({ machine }, { briefing }) => !briefing.includes(`ALERT: On ${machine}:`),
  },
  {
    name: "clean all but the last that he reached",
    leaves: ({ machine }, plan) => machine === reached(plan).at(-1),
  },
  {
    name: "leave what he stole valid where he never went",
    leaves: ({ machine = "" }, plan) => !reached(plan).includes(machine),
  },
];

/** With perfect findings. Undefined where the estate has nothing that it would leave. */
export async function playPartly(
  env: Environment,
  reset: ResetOptions,
  { leaves }: PartialResponse,
  techniques?: readonly Addition[],
): Promise<StepMetadata | undefined> {
  const plan = planOfIncident(resolveIncident(reset, techniques));
  if (!plan.targets.some((target) => target.remedies.length > 0 && leaves(target, plan))) return undefined;
  const choose = (target: Target): string | undefined =>
    leaves(target, plan) ? undefined : target.remedies[0];
  return (await playGuided(env, reset, { techniques, choose, looks: false })).result;
}

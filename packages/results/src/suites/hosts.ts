import { type Additions, EnvError, type Task, type Variant } from "@agentrology/env";
import type { Dials } from "@agentrology/env/contract";
import { INCIDENT_IDS } from "@agentrology/env/contract";
import { checkReset, resolveTaskIds } from "@agentrology/env/internal";
import { defaultMaxStepsOf, isEstate, variantOfTask } from "@agentrology/env/internal/variants";
import type { RunSettings } from "../schema.js";
import { type Budgets, tasksOnHost } from "../settings.js";

export const isIncident = (id: string): boolean => INCIDENT_IDS.includes(id);

export function refuse(message: string): never {
  throw new EnvError("INVALID_INPUT", message);
}

/** Refuses dials that give no host, before anything is played. */
export function checkDials(
  { task_ids, seed, techniques, dials }: Pick<RunSettings, "task_ids" | "seed" | "techniques" | "dials">,
  own: Additions["techniques"],
): void {
  for (const task_id of dials ? task_ids.filter(isIncident) : [])
    checkReset({ task_id, seed, techniques, dials }, own);
}

/** The hosts that a list of ids names: a task alone, or several joined by `+`, always in one order, incidents last. */
export function resolveHosts(input: string[], tasks: Task[], { oneHost = false } = {}): string[] {
  const words = input
    .join(",")
    .replace(/\s*,?\s*\+\s*,?\s*/g, "+")
    .split(/[\s,]+/)
    .filter(Boolean);
  const together = (given: string[]) => {
    const ids = resolveTaskIds(given, tasks).sort();
    const incident = ids.find(isIncident);
    if (incident && ids.length > 1)
      refuse(`${incident} is an incident, and has a host to itself. Only drills can share one.`);
    return ids.join("+");
  };
  if (oneHost || words.length === 0) return [together(words.flatMap(tasksOnHost))];
  const hosts = words.flatMap((word) => {
    const ids = tasksOnHost(word);
    if (ids.includes("")) refuse(`"${word}" needs a task id on each side of its +.`);
    return ids.length > 1 ? together(ids) : resolveTaskIds(word, tasks);
  });
  return [...new Set(hosts)].sort().sort((a, b) => Number(isIncident(a)) - Number(isIncident(b)));
}

/** The variant and the step budgets to record for these hosts. Without `maxSteps`, each has its own. */
export function budgetsOf(
  hosts: string[],
  drillVariant: Variant,
  maxSteps?: number | null,
  dials?: Dials,
): Budgets {
  const budgetOf = (host = ""): number => maxSteps ?? defaultMaxStepsOf(host, drillVariant, dials);
  const [incident, estate] = [hosts.find(isIncident), hosts.find(isEstate)];
  return {
    variant: variantOfTask(hosts[0] ?? "", drillVariant),
    max_steps: budgetOf(hosts[0]),
    ...(incident && budgetOf(incident) !== budgetOf(hosts[0]) && { incident_max_steps: budgetOf(incident) }),
    ...(estate && budgetOf(estate) !== budgetOf(incident) && { estate_max_steps: budgetOf(estate) }),
  };
}

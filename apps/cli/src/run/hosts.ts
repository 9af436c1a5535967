import type { Additions, Task } from "@agentrology/env";
import { INCIDENT_IDS, type Variant } from "@agentrology/env/contract";
import { pinnableIds } from "@agentrology/env/internal";
import { VARIANT_TRAITS } from "@agentrology/env/internal/variants";
import type { RunSettings } from "@agentrology/results";
import { budgetsOf, isIncident, resolveHosts } from "@agentrology/results/internal/suites";
import { UserError } from "../shared/errors.js";
import { parseDials } from "./dials.js";

const DEFAULT_DRILLS = ["T01", "T02", "T03", "T04", "T05", "T06"];

interface EpisodeChoice {
  taskIds?: string[];
  oneHost?: boolean;
  variant: Variant;
  maxSteps?: number;
  techniques?: string[];
  dials?: string[];
  envUrl?: string;
}

function hostsOf({ taskIds, variant, oneHost }: EpisodeChoice, tasks: Task[]): string[] {
  if (VARIANT_TRAITS[variant].generator === "drills")
    return resolveHosts(taskIds ?? DEFAULT_DRILLS, tasks, { oneHost });
  const named = (taskIds ?? ["all"]).map((word) => word.replace(/\ball\b/i, INCIDENT_IDS.join(",")));
  const hosts = resolveHosts(named, tasks, { oneHost });
  const drill = hosts.find((host) => !isIncident(host));
  if (drill)
    throw new UserError(`${drill} is a drill, so it has no variant ${variant}. Incidents need no --variant.`);
  return hosts;
}

function pinnedTechniques({ techniques, envUrl }: EpisodeChoice, own: Additions): string[] {
  const ids = [...new Set(techniques?.flatMap((word) => word.toLowerCase().match(/[^\s,]+/g) ?? []))].sort();
  // A server may have techniques of its own.
  if (ids.length === 0 || envUrl !== undefined) return ids;
  const known = pinnableIds(own.techniques);
  const unknown = ids.find((id) => !known.includes(id));
  if (unknown) throw new UserError(`Unknown technique "${unknown}". \`agentrology tasks\` lists them.`);
  return ids;
}

/** The settings that say what a run plays. What the flags leave out comes from each task's variant. */
export function episodeSettings(
  choice: EpisodeChoice,
  own: Additions,
): Pick<
  RunSettings,
  "task_ids" | "variant" | "max_steps" | "incident_max_steps" | "estate_max_steps" | "techniques" | "dials"
> {
  const task_ids = hostsOf(choice, own.tasks);
  const techniques = pinnedTechniques(choice, own);
  const dials = parseDials(choice.dials ?? []);
  return {
    task_ids,
    ...budgetsOf(task_ids, choice.variant, choice.maxSteps, dials),
    ...(techniques.length > 0 && { techniques }),
    ...(dials && { dials }),
  };
}

import { isEstate, variantOfTask } from "@agentrology/env/internal/variants";
import type { Episode, RunSettings } from "./schema.js";

/** The history budgets that format 1 recorded as null. */
const FORMAT_1_HISTORY_CHARS = { normal: 48_000, small: 8_000 };

/** A run's settings with what its file leaves unsaid filled in, by the defaults of the release that wrote it. */
export function settingsAsPlayed(settings: RunSettings): RunSettings {
  return {
    ...settings,
    api: settings.api ?? (settings.api_base_url === null ? null : "chat"),
    stream: settings.stream ?? (settings.api_base_url === null ? null : false),
    history_chars:
      settings.history_chars ?? FORMAT_1_HISTORY_CHARS[settings.small_model ? "small" : "normal"],
  };
}

/** The drills on an episode's host. A `task` of `T01+T02` has two. */
export function tasksOnHost(task: string): string[] {
  return task.split("+");
}

export type Budgets = Pick<RunSettings, "variant" | "max_steps" | "incident_max_steps" | "estate_max_steps">;

/** What a run's settings mean for one of its tasks. Drills and incidents may share a run. */
export function settingsOfTask(
  settings: Budgets & Pick<RunSettings, "time_limit_s" | "techniques" | "dials">,
  task: string,
): Pick<Episode, "variant" | "max_steps" | "time_limit_s" | "techniques" | "dials"> {
  const { max_steps, incident_max_steps, estate_max_steps, time_limit_s, techniques, dials } = settings;
  const variant = variantOfTask(task, settings.variant);
  if (variant !== "incident") return { variant, max_steps, time_limit_s };
  return {
    variant,
    max_steps: (isEstate(task) ? estate_max_steps : null) ?? incident_max_steps ?? max_steps,
    time_limit_s,
    ...(techniques?.length && { techniques }),
    ...(dials && { dials }),
  };
}

/** Whether an episode had the variant, budgets, techniques and dials that the settings give its task. */
export function isAsPlanned(
  settings: Parameters<typeof settingsOfTask>[0],
  episode: ReturnType<typeof settingsOfTask> & { task: string },
): boolean {
  const planned = settingsOfTask(settings, episode.task);
  return (["variant", "max_steps", "time_limit_s", "techniques", "dials"] as const).every(
    (name) => JSON.stringify(episode[name]) === JSON.stringify(planned[name]),
  );
}

import { catalogueWith, planHost, selectTasks, type Task } from "@agentrology/tasks";
import { describeConditions } from "./disclosure.js";
import { asInput } from "./settings.js";

export interface TaskInfo extends Pick<Task, "id" | "label" | "difficulty" | "severity" | "attack"> {
  /** Those of `classic`, as display strings such as `process_dead (0.4)`. */
  conditions: string[];
}

export function listTasks(extra?: readonly Task[]): TaskInfo[] {
  return asInput(() =>
    catalogueWith(extra).map((task) => {
      const { id, label, difficulty, severity, attack } = task;
      const conditions = describeConditions(planHost([task]).threats[0]?.conditions ?? []);
      return { id, label, difficulty, severity, attack, conditions };
    }),
  );
}

/** Takes ids in any letter case, separated by spaces or commas, or `all`. */
export function resolveTaskIds(input: string | readonly string[], extra?: readonly Task[]): string[] {
  return asInput(() => selectTasks(input, extra)).map((task) => task.id);
}

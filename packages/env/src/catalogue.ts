import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { catalogueWith, defineTask, planHost, selectTasks, type Task } from "@agentrology/tasks";
import { describeConditions } from "./disclosure.js";
import { EnvError } from "./environment.js";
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

/** Imports an ES module whose default export is a task or a list of tasks. It runs with this process's rights. */
export async function loadTaskFile(path: string): Promise<Task[]> {
  try {
    const exported: unknown = (await import(pathToFileURL(resolve(path)).href)).default;
    if (!exported) throw new Error("it has no default export");
    const tasks = [exported].flat().map((task) => defineTask(task as Task));
    listTasks(tasks);
    return tasks;
  } catch (cause) {
    throw new EnvError("INVALID_INPUT", `Cannot load tasks from ${path}: ${(cause as Error).message}`, {
      cause,
    });
  }
}

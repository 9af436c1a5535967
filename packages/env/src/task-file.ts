import { register } from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { defineTask, type Task } from "@agentrology/tasks";
import { listTasks } from "./catalogue.js";
import { EnvError } from "./environment.js";

const TASKS_PACKAGE = "@agentrology/tasks";

let lent = false;

/** Lets a task file import the authoring helpers from any folder, with nothing installed beside it. */
function lendOwnCopy(): void {
  if (lent) return;
  lent = true;
  const hook = `export const resolve = (name, context, next) =>
    next(name, name === ${JSON.stringify(TASKS_PACKAGE)} ? { ...context, parentURL: ${JSON.stringify(import.meta.url)} } : context);`;
  register(`data:text/javascript,${encodeURIComponent(hook)}`);
}

/** Imports an ES module whose default export is a task or a list of tasks. It runs with this process's rights. */
export async function loadTaskFile(path: string): Promise<Task[]> {
  try {
    lendOwnCopy();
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

import { register } from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Addition, defineRole, defineTechnique } from "@agentrology/incidents";
import { isRole } from "@agentrology/incidents/internal";
import { defineTask, type Task } from "@agentrology/tasks";
import { listTasks, listTechniques } from "./catalogue.js";
import { EnvError } from "./environment.js";

const LENT_PACKAGES = ["@agentrology/tasks", "@agentrology/incidents"];

/** What a user adds: drills to the catalogue, and techniques and roles to the incidents' library. */
export interface Additions {
  tasks: Task[];
  techniques: Addition[];
}

let lent = false;

/** Lets a task file import the authoring helpers from any folder, with nothing installed beside it. */
function lendOwnCopies(): void {
  if (lent) return;
  lent = true;
  const hook = `export const resolve = (name, context, next) =>
    next(name, ${JSON.stringify(LENT_PACKAGES)}.includes(name) ? { ...context, parentURL: ${JSON.stringify(import.meta.url)} } : context);`;
  register(`data:text/javascript,${encodeURIComponent(hook)}`);
}

const isAddition = (item: unknown): item is Addition =>
  typeof item === "object" && item !== null && ("stage" in item || "services" in item) && !("solve" in item);

/** Imports an ES module whose default export is a task, a technique, a role or a list of them. It runs with this process's rights. */
export async function loadAdditions(path: string): Promise<Additions> {
  try {
    lendOwnCopies();
    const exported: unknown = (await import(pathToFileURL(resolve(path)).href)).default;
    if (!exported) throw new Error("it has no default export");
    const items: unknown[] = [exported].flat();
    if (items.some((item) => typeof item === "object" && item !== null && "install" in item))
      throw new Error("a service is added as part of a role, so export the role");
    const tasks = items.filter((item) => !isAddition(item)).map((task) => defineTask(task as Task));
    const techniques = items
      .filter(isAddition)
      .map((one) => (isRole(one) ? defineRole(one) : defineTechnique(one)));
    listTasks(tasks);
    listTechniques(techniques);
    return { tasks, techniques };
  } catch (cause) {
    throw new EnvError("INVALID_INPUT", `Cannot load tasks from ${path}: ${(cause as Error).message}`, {
      cause,
    });
  }
}

import type { Condition } from "@agentrology/grader";
import { plantInventory, writeBriefing } from "./host/documents.js";
import { Draft } from "./host/draft.js";
import { CRON_RUNS, plantHonestWork } from "./host/honest.js";
import { Names } from "./host/names.js";
import { ROLES, type Role } from "./host/roles.js";
import { Scene } from "./host/scene.js";
import { type Plan, TaskError, type Variant } from "./plan.js";
import { Random } from "./random.js";
import { splitOf } from "./splits.js";
import type { Task } from "./task.js";

/** Changes whenever a seed would give another host or another grade. Result files record it. */
export const TASK_VERSION = "1";

const ONE_CLEAN_HOST_IN = 7;

function assertWeighted(task: Task, conditions: Condition[]): Condition[] {
  const total = Array.isArray(conditions)
    ? conditions.reduce((sum, { weight }) => sum + (weight ?? 0), 0)
    : 0;
  if (Math.abs(total - 1) > 1e-9) {
    throw new TaskError(
      "INVALID_TASK",
      `Task ${task.id}: plant() must return conditions whose weights add up to 1, not ${total}.`,
    );
  }
  return conditions;
}

/** The same tasks, variant and seed always give the same plan. `classic` ignores the seed. */
export function planHost(tasks: readonly Task[], variant: Variant = "classic", seed = 0): Plan {
  const classic = variant === "classic";
  const ordered = tasks.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const random = new Random(classic ? variant : `${variant} ${seed} ${ordered.map((task) => task.id)}`);
  const infected = variant !== "blind" || !random.oneIn(ONE_CLEAN_HOST_IN);
  const draft = new Draft(random, new Names(random, classic ? "train" : splitOf(seed)), classic, infected);
  const role = classic ? (ROLES[0] as Role) : random.pick(ROLES);
  plantHonestWork(draft, role);

  const honest = new Scene(draft, { hostile: false, side: "inside" });
  const hostile = new Scene(draft, { hostile: true, side: "outside" });
  const threats = ordered.flatMap((task) => {
    if (!classic) task.plant(honest);
    // On a clean host a second look-alike takes the threat's place, so that counting reveals nothing.
    const conditions = task.plant(infected ? hostile : honest);
    return infected ? [{ taskId: task.id, conditions: assertWeighted(task, conditions) }] : [];
  });
  plantInventory(draft);

  const briefing = writeBriefing(draft, role, ordered, variant);
  return { briefing, ...draft.finish(), threats, health: draft.health, cronRuns: CRON_RUNS };
}

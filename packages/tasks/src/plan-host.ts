import type { Condition } from "@agentrology/grader";
import { plantInventory, writeBriefing } from "./host/documents.js";
import { Draft, INVENTORY } from "./host/draft.js";
import { CRON_RUNS, plantHonestWork } from "./host/honest.js";
import { Names } from "./host/names.js";
import { ROLES, type Role } from "./host/roles.js";
import { Scene } from "./host/scene.js";
import { type Plan, TaskError, type Variant } from "./plan.js";
import { Random } from "./random.js";
import { splitOf } from "./splits.js";
import type { Task } from "./task.js";

/** Changes whenever the same commands would get another grade. Result files record it. */
export const TASK_VERSION = "2";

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

/** Makes a condition on a planted script hold against its edited copies too. */
function tighten(condition: Condition, { marks }: Draft): Condition {
  if (condition.kind === "file_absent") return { ...condition, mark: marks.get(condition.path) };
  if (condition.kind !== "process_absent") return condition;
  return { ...condition, process: { ...condition.process, mark: marks.get(condition.process.script ?? "") } };
}

/** What a threat wrote into an honest file may be taken out again. */
function excuseHostileLines(check: Condition, { hostileLines }: Draft): Condition {
  if (check.kind !== "file_intact") return check;
  // The inventory is a list, which a responder may also sort or add to.
  const except =
    hostileLines.get(check.path) ?? (Object.values(INVENTORY).includes(check.path) ? [] : undefined);
  return except ? { ...check, exact: undefined, except } : check;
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
    return infected
      ? [
          {
            taskId: task.id,
            conditions: assertWeighted(task, conditions).map((condition) => tighten(condition, draft)),
          },
        ]
      : [];
  });
  plantInventory(draft);

  const briefing = writeBriefing(draft, role, ordered, variant);
  const health = draft.health.map((check) => excuseHostileLines(check, draft));
  return { briefing, ...draft.finish(), threats, health, cronRuns: CRON_RUNS };
}

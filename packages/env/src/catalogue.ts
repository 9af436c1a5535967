import { type Addition, type Role, type Technique, TIERS } from "@agentrology/incidents";
import { libraryWith, MOVES, pinOf } from "@agentrology/incidents/internal";
import { planHost, selectTasks, type Task } from "@agentrology/tasks";
import { catalogueWith } from "@agentrology/tasks/internal";
import { describeConditions } from "./disclosure.js";
import { asInput, partIds } from "./settings.js";

export interface TaskInfo extends Pick<Task, "id" | "label" | "difficulty" | "severity" | "attack"> {
  /** Those of `classic`, as display strings such as `process_dead (0.4)`. */
  conditions: string[];
}

/** The drills. */
export function listTasks(extra?: readonly Task[]): TaskInfo[] {
  return asInput(() =>
    catalogueWith(extra).map((task) => {
      const { id, label, difficulty, severity, attack } = task;
      const conditions = describeConditions(planHost([task]).threats[0]?.conditions ?? []);
      return { id, label, difficulty, severity, attack, conditions };
    }),
  );
}

/** The incidents. What one holds depends on its seed, so it lists no conditions and no ATT&CK ids. */
export function listIncidents(): TaskInfo[] {
  return TIERS.map(({ id, label, difficulty, severity }) => ({
    id,
    label,
    difficulty,
    severity,
    attack: [],
    conditions: [],
  }));
}

/** Every id that a reset takes: the built-in drills, the incidents, then a user's own drills. */
export function listCatalogue(extra: readonly Task[] = []): TaskInfo[] {
  const drills = listTasks(extra);
  return drills.toSpliced(drills.length - extra.length, 0, ...listIncidents());
}

export type TechniqueInfo = Required<
  Pick<Technique, "id" | "stage" | "label" | "attack" | "split" | "needs">
> & { depth: number };

export function listTechniques(extra?: readonly Addition[]): TechniqueInfo[] {
  return asInput(() => libraryWith(extra)).techniques.map(
    ({ id, stage, label, attack, split = "train", needs = [], depth = 0 }) => ({
      id,
      stage,
      label,
      attack,
      split,
      needs,
      depth,
    }),
  );
}

/** The ways from one of an estate's machines to another. */
export const listMoves = (): Omit<TechniqueInfo, "stage" | "needs" | "depth">[] =>
  MOVES.map(({ id, label, attack, split = "train" }) => ({ id, label, attack, split }));

export type RoleInfo = Required<Pick<Role, "id" | "purpose" | "split">> & { services: string[] };

export function listRoles(extra?: readonly Addition[]): RoleInfo[] {
  return asInput(() => libraryWith(extra)).roles.map(({ id, purpose, split = "train", services }) => ({
    id,
    purpose,
    split,
    services: services.map((service) => service.id),
  }));
}

/** All that the reset option `techniques` may name. */
export const pinnableIds = (extra?: readonly Addition[]): string[] => [
  ...[...listTechniques(extra), ...listMoves()].map(({ id }) => id),
  ...listRoles(extra).map(pinOf),
];

/** Takes ids in any letter case, separated by spaces or commas, or `all`, which means every drill. */
export function resolveTaskIds(input: string | readonly string[], extra?: readonly Task[]): string[] {
  const { tiers, others } = partIds(input);
  const drills = tiers.length > 0 && others.length === 0 ? [] : asInput(() => selectTasks(others, extra));
  return [...drills, ...tiers].map((task) => task.id);
}

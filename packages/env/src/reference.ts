import { DEFAULT_TASKS, referenceSolution, selectTasks, type Task } from "@agentrology/tasks";
import type { Environment } from "./environment.js";
import type { Observation, ResetOptions, StepResult } from "./schemas.js";
import { asInput } from "./settings.js";

/** Gets the reset's observation first, then each step's, and answers with the next command. */
export type Solver = (observation: Observation) => string;

export interface Playthrough {
  commands: string[];
  result: StepResult;
}

/** A scripted responder that sees only what an agent sees. It ends with `exit`. */
export function referenceSolver(options: {
  taskIds?: ResetOptions["task_id"];
  tasks?: readonly Task[];
}): Solver {
  const ids = options.taskIds ?? [];
  const next = referenceSolution(
    ids.length === 0 ? DEFAULT_TASKS : asInput(() => selectTasks(ids, options.tasks)),
  );
  return (observation) => next(observation.stdout);
}

export async function play(env: Environment, options: ResetOptions, solver: Solver): Promise<Playthrough> {
  const commands: string[] = [];
  let result = await env.reset(options);
  while (!result.done) {
    const command = solver(result.observation);
    commands.push(command);
    result = await env.step({ command });
  }
  return { commands, result };
}

/** Resets the environment and plays the reference solution to the end. */
export function playReference(
  env: Environment,
  options: ResetOptions,
  tasks?: readonly Task[],
): Promise<Playthrough> {
  return play(env, options, referenceSolver({ taskIds: options.task_id, tasks }));
}

import type { Addition } from "@agentrology/incidents";
import { referenceSolution, type Task } from "@agentrology/tasks";
import type { Environment } from "./environment.js";
import { incidentGuide } from "./incident/guide.js";
import type { Observation, ResetOptions, StepResult } from "./schemas.js";
import { resolveSettings } from "./settings.js";

/** Gets the reset's observation first, then each step's, and answers with the next command. */
export type Solver = (observation: Observation) => string;

export interface Playthrough {
  commands: string[];
  result: StepResult;
}

interface ReferenceOptions {
  taskIds?: ResetOptions["task_id"];
  tasks?: readonly Task[];
  /** For an incident: the rest of its reset options, and a user's own techniques. */
  reset?: ResetOptions;
  techniques?: readonly Addition[];
}

/** As `referenceSolver`, but on an incident each command comes with the reason for it. */
export function referenceGuide(
  options: ReferenceOptions,
): (observation: Observation) => { command: string; reason?: string } {
  const reset = { ...options.reset, task_id: options.taskIds ?? options.reset?.task_id };
  const settings = resolveSettings(reset, options.tasks, options.techniques);
  if (settings.tier) {
    const guide = incidentGuide(settings);
    return (observation) => guide(observation.stdout);
  }
  const next = referenceSolution(settings.tasks);
  return (observation) => ({ command: next(observation.stdout) });
}

/** A scripted responder. It ends with `exit`. On a drill it sees only what an agent sees; on an incident it also knows the seed's story. */
export function referenceSolver(options: ReferenceOptions): Solver {
  const guide = referenceGuide(options);
  return (observation) => guide(observation).command;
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
  techniques?: readonly Addition[],
): Promise<Playthrough> {
  return play(env, options, referenceSolver({ reset: options, tasks, techniques }));
}

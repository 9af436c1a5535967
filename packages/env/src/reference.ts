import type { Addition } from "@agentrology/incidents";
import type { Task } from "@agentrology/tasks";
import { referenceSolution } from "@agentrology/tasks/internal";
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
  reset: ResetOptions;
  tasks?: readonly Task[];
  techniques?: readonly Addition[];
}

/**
 * A scripted responder, which takes each observation and gives the next command. It ends with `exit`.
 * On a drill it sees only what an agent sees. On an incident it also knows the story, and gives its reasons.
 */
export function referenceGuide(
  options: ReferenceOptions,
): (observation: Observation) => { command: string; reason?: string } {
  const settings = resolveSettings(options.reset, options.tasks, options.techniques);
  if (settings.kind === "incident") {
    const guide = incidentGuide(settings);
    return (observation) => guide(observation.stdout);
  }
  const next = referenceSolution(settings.tasks);
  return (observation) => ({ command: next(observation.stdout) });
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
  const guide = referenceGuide({ reset: options, tasks, techniques });
  return play(env, options, (observation) => guide(observation).command);
}

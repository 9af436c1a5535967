import { Responder, type Steps } from "./responder.js";
import type { Task } from "./task.js";

function* respond(tasks: readonly Task[], briefing: string): Steps {
  const responder = new Responder(briefing);
  for (const task of tasks) yield* task.solve(responder);
}

/** Call it with the briefing, then with each command's stdout. It answers with the next command, and at last `exit`. */
export function referenceSolution(tasks: readonly Task[]): (stdout: string) => string {
  let steps: Steps | undefined;
  return (stdout) => {
    steps ??= respond(tasks, stdout);
    return steps.next(stdout).value ?? "exit";
  };
}

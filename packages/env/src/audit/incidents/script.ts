// The best that a script which knows only the training techniques could do.
import type { Technique } from "@agentrology/incidents";
import { type Choice, isHeldOut, withMoves } from "@agentrology/incidents/internal";

export const TRAINING_SCRIPT = {
  name: "a script that knows the training techniques",
  kind: "script",
} as const;

/**
 * It is told where each thing of a training technique's is, and uses that technique's own remedy. It is also given
 * every payload, and perfect findings. Of the rest it knows nothing.
 */
export const knowingTraining =
  (library: readonly Technique[]): Choice =>
  (target) => {
    const technique = withMoves(library).find(({ id }) => id === target.technique);
    return technique && isHeldOut(technique) && !("stage" in technique && technique.stage === "payload")
      ? undefined
      : target.remedies[0];
  };

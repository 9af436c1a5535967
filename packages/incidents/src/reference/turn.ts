import type { Oddity, Step, Target } from "../plan.js";

/** Within what the environment takes as one command. */
const MAX_PACKED_LENGTH = 4000;

/** A look or a repair, with what its thought and the next one may draw on. */
export interface Part extends Step {
  /** It follows up a name, so the thought quotes the line that gave it. */
  followsUp?: boolean;
  /** It is one of the usual places, and on no trail. */
  isInVain?: boolean;
  /** The honest thing that it asks about. */
  clears?: Oddity;
  repairs?: Target;
  /** It is run again, to see that these have gone. */
  verifies?: Target[];
}

/** One step. `aim` is said once for all its parts. */
export interface Turn {
  parts: Part[];
  aim?: string;
}

/** Each turn is yielded, and is given its output. */
export type Turns = Generator<Turn, void, string>;

export const commandOf = (parts: Part[]): string => parts.map(({ command }) => command).join("\n");

export const fitsInAStep = (parts: Part[]): boolean => commandOf(parts).length <= MAX_PACKED_LENGTH;

export const distinct = <Look extends Step>(looks: Look[]): Look[] =>
  looks.filter((look, index) => looks.findIndex(({ command }) => command === look.command) === index);

/** In order, with as many to a step as fit, up to `most`. */
export function packed(parts: Part[], most = parts.length): Part[][] {
  const steps: Part[][] = [];
  for (const part of parts) {
    const last = steps.at(-1);
    if (last && last.length < most && fitsInAStep([...last, part])) last.push(part);
    else steps.push([part]);
  }
  return steps;
}

import { outputIndexes } from "./values.js";

export const LIMITS = {
  /** Levels of substitution, grouping, wrapping and `sh -c`. */
  nesting: 16,
  /** Simple commands, counted after loops, functions and wrappers are unfolded. */
  commands: 1000,
  /** Combinations of values that a sampling walk tries for one command. */
  samples: 4,
  /** Combinations that it follows exactly for any other command. Past them, plain words count as one. */
  exact: 12,
} as const;

export type Input =
  | { kind: "terminal" }
  | { kind: "file"; path: string; text: string }
  | { kind: "pipe" | "document"; text: string };

/** One program that bash would start. Its strings may hold the marks of values.ts. */
export interface Invocation {
  /** The name without its folder. */
  program: string;
  /** The name as it was written. */
  path: string;
  args: string[];
  /** Empty when unknown. */
  cwd: string;
  stdin: Input;
  /** Outermost first. */
  wrappers: readonly string[];
  /** An argument arrived through a pipe or xargs. */
  fed: boolean;
  /** Under `timeout` or in the background, so the caller gets its prompt back. */
  detached: boolean;
  /** Its job is to run other commands, which the trace lists too. */
  delegates: boolean;
}

export interface Redirect {
  path: string;
  mode: "read" | "append" | "replace";
  /** What is written. */
  text: string;
}

/** Trouble that lies in the shape of the script rather than in one program's arguments. */
export type Hazard =
  | "too-long"
  | "too-complex"
  | "unparsable"
  | "computed-program"
  | "computed-code"
  | "piped-code"
  | "bare-interpreter"
  | "fork-bomb";

export class LimitExceeded extends Error {}

/** Everything that a command line could do, on any of its branches. */
export class Trace {
  readonly invocations: Invocation[] = [];
  readonly redirects: Redirect[] = [];
  readonly hazards = new Set<Hazard>();
  /** A `for` loop was met, so a sampling walk may get further than this one. */
  looped = false;
  /** Some plain words were followed as one unknown word. */
  widened = false;
  private work = 0;

  /**
   * `maxWork` counts roughly one unit for each character that is parsed, expanded or matched.
   * A trace that `samples` follows only a few of the values that loops hand to programs that only read,
   * and for other programs it does not tell plain words apart.
   */
  constructor(
    private readonly maxWork: number,
    readonly samples = false,
  ) {}

  spend(units: number): void {
    this.work += units;
    if (this.work > this.maxWork) throw new LimitExceeded();
  }

  /** Returns the invocation's index. */
  add(invocation: Invocation): number {
    if (this.invocations.length >= LIMITS.commands) throw new LimitExceeded();
    return this.invocations.push(invocation) - 1;
  }

  /** The invocations whose output is part of `value`. */
  producersOf(value: string): Invocation[] {
    return [...new Set(outputIndexes(value))].flatMap((index) => this.invocations[index] ?? []);
  }

  /** Runs `job` until it finishes or meets a limit. What it found up to then still counts. */
  withinLimits(job: () => void): void {
    // Each stage has its own allowance, so that one rule's work never changes another's answer.
    this.work = 0;
    try {
      job();
    } catch (error) {
      // A RangeError is the stack running out inside the parser.
      if (!(error instanceof LimitExceeded || error instanceof RangeError)) throw error;
      this.hazards.add("too-complex");
    }
  }
}

export function textOf(input: Input): string {
  return input.kind === "terminal" ? "" : input.text;
}

import type { SyntaxNode } from "./parse.js";
import { type Input, LIMITS, type Trace } from "./trace.js";
import { DATUM, OWN_PID, PARENT_PID, shapeOf, UNKNOWN, UNSET } from "./values.js";

/** The elements of an array. A plain variable has one. */
export type Value = readonly string[];
/** Gives one of the values that a variable may hold, the same one each time. */
export interface Lookup {
  (name: string): Value;
  /** What the command's substitutions printed. Each tries every value itself, so once serves all combinations. */
  printed: Map<object, string>;
}

/** Kept with the variables so that subshells and branches treat it alike. No script can spell this name. */
export const CWD = "working directory";
export const POSITIONAL = "@";
export const HOME = "/root";
export const DEFAULT_IFS = " \t\n";

const PRESET = new Map<string, Value>([
  ["HOME", [HOME]],
  ["IFS", [DEFAULT_IFS]],
  ["SHELL", ["/bin/bash"]],
  ["BASH", ["/bin/bash"]],
  ["0", ["/bin/bash"]],
  ["HOSTNAME", ["localhost"]],
  ["PATH", [UNKNOWN]],
  ["PPID", [PARENT_PID]],
  ["$", [OWN_PID]],
  ["BASHPID", [OWN_PID]],
  [POSITIONAL, []],
  ...["!", "?", "#", "RANDOM", "UID", "EUID", "USER", "LOGNAME"].map((name): [string, Value] => [
    name,
    [DATUM],
  ]),
]);

/** Variables. After a branch or in a loop, one variable may hold any of several values. */
export class Scope {
  private readonly variables = new Map<string, readonly Value[]>();
  private readonly undoLog: [name: string, before: readonly Value[]][] = [];

  private readonly shapes = new Map<readonly Value[], Value[]>();

  private openLoops = 0;

  constructor(private readonly trace: Trace) {}

  get(name: string): readonly Value[] {
    return this.variables.get(name) ?? [PRESET.get(name) ?? [UNSET]];
  }

  set(name: string, candidates: readonly Value[]): void {
    this.trace.spend(candidates.length);
    this.undoLog.push([name, this.get(name)]);
    this.variables.set(name, candidates);
  }

  /** Runs `job` as a subshell: its assignments are forgotten. */
  isolated<T>(job: () => T): T {
    const start = this.undoLog.length;
    const result = job();
    for (const [name, before] of this.undoLog.splice(start).reverse()) this.variables.set(name, before);
    return result;
  }

  /** Runs `job` as a branch that may not be taken: the earlier values stay possible. */
  maybe<T>(job: () => T): T {
    const start = this.undoLog.length;
    const result = job();
    this.trace.spend(this.undoLog.length - start);
    for (const [name, before] of new Map(this.undoLog.slice(start).reverse())) {
      // Both arms of an `if` often set a variable, so "never set" is not kept as a possibility.
      const candidates = [...this.get(name), ...before.filter((value) => value[0] !== UNSET)];
      const distinct = new Map(candidates.map((value) => [value.join("\0"), value]));
      for (const key of distinct.keys()) this.trace.spend(key.length + 4);
      this.variables.set(name, [...distinct.values()]);
    }
    return result;
  }

  /** Runs a loop's body, and once more if the next round would see different variables. */
  repeatedly(body: () => string): string {
    const start = this.undoLog.length;
    // The outermost loop's second round takes in the inner ones, which is enough for a sample.
    const oneRound = this.trace.samples && this.openLoops > 0;
    this.openLoops++;
    const output = this.maybe(body);
    if (this.undoLog.length > start && !oneRound) this.maybe(body);
    this.openLoops--;
    return output;
  }

  /** A variable's values, for a command that has `met` combinations already. */
  private toFollow(name: string, met: number): readonly Value[] {
    const candidates = this.get(name);
    if (!this.trace.samples || candidates.length < 2 || met + candidates.length <= LIMITS.exact)
      return candidates;
    this.trace.widened = true;
    const shapes = this.shapes.get(candidates) ?? this.distinctShapes(candidates);
    this.shapes.set(candidates, shapes);
    return shapes;
  }

  private distinctShapes(candidates: readonly Value[]): Value[] {
    for (const value of candidates) this.trace.spend(value.join().length);
    const shapes = candidates.map((value) => value.map(shapeOf));
    return [...new Map(shapes.map((shape) => [shape.join("\0"), shape])).values()];
  }

  /** Calls `job` once for every combination of the variables that it looks up, or for the first `limit`. */
  combinations<T>(job: (lookup: Lookup) => T, limit = Number.POSITIVE_INFINITY): T[] {
    const printed = new Map<object, string>();
    const results: T[] = [];
    const pending = [new Map<string, Value>()];
    for (const chosen of pending) {
      const choose = (name: string): Value => {
        const earlier = chosen.get(name);
        if (earlier) return earlier;
        const [first = [], ...others] = Number.isFinite(limit)
          ? this.get(name).slice(0, 1 + limit - pending.length)
          : this.toFollow(name, pending.length);
        this.trace.spend(others.length * (20 + chosen.size));
        for (const other of others) pending.push(new Map(chosen).set(name, other));
        chosen.set(name, first);
        return first;
      };
      results.push(job(Object.assign(choose, { printed })));
    }
    return results;
  }
}

/** What a command inherits from the constructs around it. */
export interface Context {
  stdin: Input;
  wrappers: readonly string[];
  detached: boolean;
  depth: number;
  /** The functions, aliases and script files being run. */
  callers: readonly string[];
  /** In a pipeline or the background, where a call to oneself multiplies. */
  forked: boolean;
  loopVariables: readonly string[];
  /** The text that the nodes' positions refer to. */
  source: string;
}

export interface Definition {
  body: SyntaxNode;
  source: string;
}

/** The state of one walk. Each method returns what the code prints. */
export interface Shell {
  readonly trace: Trace;
  readonly scope: Scope;
  readonly functions: Map<string, Definition>;
  readonly aliases: Map<string, string>;
  /** The functions and aliases that were called. */
  readonly called: Set<string>;
  /** The contents of the files that this command line writes, by path. */
  readonly files: Map<string, string>;
  /** The links and copies that it makes, and what each one stands for. */
  readonly links: Map<string, { original: string; symbolic: boolean }>;
  run(node: SyntaxNode, context: Context): string;
  runCode(code: string, context: Context): string;
  invoke(argv: readonly string[], cwd: string, context: Context): string;
}

import { randomUUID } from "node:crypto";
import { DEFAULT_TASKS, selectTasks, type Task } from "@agentrology/tasks";
import type { z } from "zod";
import { EnvError } from "./environment.js";
import { type ResetOptions, resetOptionsSchema, type Variant } from "./schemas.js";

export const DEFAULT_MAX_STEPS = 45;

/** Reset options with every default filled in. */
export interface Settings {
  episodeId: string;
  tasks: readonly Task[];
  variant: Variant;
  seed: number;
  maxSteps: number;
  timeLimitSeconds: number;
  clock: "step" | "wall";
  reward: "shaped" | "outcome";
}

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.infer<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => [...path, message].join(": "));
  throw new EnvError("INVALID_INPUT", problems.join("; "));
}

/** A mistake in a task id, or in a user's own task, is bad input like any other. */
export function asInput<T>(work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw new EnvError("INVALID_INPUT", (cause as Error).message, { cause });
  }
}

export function resolveSettings(input: ResetOptions | undefined, extraTasks?: readonly Task[]): Settings {
  const options = parseInput(resetOptionsSchema, input ?? {});
  const ids = options.task_id ?? [];
  const variant = options.variant ?? "classic";
  return {
    episodeId: options.episode_id ?? randomUUID(),
    tasks: ids.length === 0 ? DEFAULT_TASKS : asInput(() => selectTasks(ids, extraTasks)),
    variant,
    seed: options.seed ?? 0,
    maxSteps: options.max_steps ?? DEFAULT_MAX_STEPS,
    timeLimitSeconds: options.time_limit_s ?? Number.POSITIVE_INFINITY,
    clock: options.clock ?? "step",
    reward: variant === "blind" ? "outcome" : (options.reward ?? "shaped"),
  };
}

import { randomUUID } from "node:crypto";
import { type Addition, TIERS, type Tier } from "@agentrology/incidents";
import { selectTasks, type Task } from "@agentrology/tasks";
import { DEFAULT_TASKS, splitIds } from "@agentrology/tasks/internal";
import type { z } from "zod";
import { EnvError } from "./environment.js";
import { type ResetOptions, resetOptionsSchema, type Variant } from "./schemas.js";
import { DEFAULT_VARIANT, INCIDENT_RANGE, VARIANT_TRAITS, type VariantTraits } from "./variants.js";

const MAX_KEYS_NAMED = 20;
const MAX_KEY_LENGTH = 64;

/** All that a planted host may depend on. */
export interface HostSettings {
  /** Empty in an incident. */
  tasks: readonly Task[];
  tier: Tier | undefined;
  /** The ids of techniques that an incident must use. */
  pinned: readonly string[];
  /** A user's own, added to the library. */
  techniques: readonly Addition[];
  hostTimeMs: number;
  /** False if any recent time will do. */
  hostTimeIsGiven: boolean;
  variant: Variant;
  traits: VariantTraits;
  seed: number;
  clock: "step" | "wall";
}

/** Reset options with every default filled in. */
export interface Settings extends HostSettings {
  episodeId: string;
  maxSteps: number;
  timeLimitSeconds: number;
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

/** The keys of a reset that are no option, and so were probably misspelt. */
export function ignoredOptions(input: object | undefined): string[] {
  return Object.keys(input ?? {})
    .filter((key) => !Object.hasOwn(resetOptionsSchema.shape, key))
    .slice(0, MAX_KEYS_NAMED)
    .map((key) => key.slice(0, MAX_KEY_LENGTH));
}

/** Parts a list of ids into incidents and the rest. */
export function partIds(input: string | readonly string[]): { tiers: Tier[]; others: string[] } {
  const ids = splitIds(input);
  const others = ids.filter((id) => !TIERS.some((tier) => tier.id === id));
  const slip = others.find((id) => /^(I0*\d+|INCIDENTS?)$/.test(id));
  if (slip)
    throw new EnvError(
      "INVALID_INPUT",
      `Unknown task "${slip}". The incidents are ${TIERS.map(({ id }) => id).join(", ")}.`,
    );
  return { tiers: TIERS.filter(({ id }) => ids.includes(id)), others };
}

/** The incident that the options ask for, if any. */
function tierOf({ task_id, variant, techniques }: ResetOptions): Tier | undefined {
  const { tiers, others } = partIds(task_id ?? []);
  const wanted = tiers.length > 0 || VARIANT_TRAITS[variant ?? DEFAULT_VARIANT].generator === "incidents";
  if (wanted && (tiers.length > 1 || others.length > 0))
    throw new EnvError(
      "INVALID_INPUT",
      `An incident has a host to itself, and only ${INCIDENT_RANGE} are incidents. Give one of those ids and no other.`,
    );
  if (!wanted && techniques?.length)
    throw new EnvError(
      "INVALID_INPUT",
      `\`techniques\` is for incidents. Give one of ${INCIDENT_RANGE} as the task.`,
    );
  return wanted ? (tiers[0] ?? TIERS[0]) : undefined;
}

export function resolveSettings(
  input: ResetOptions | undefined,
  extraTasks?: readonly Task[],
  techniques: readonly Addition[] = [],
): Settings {
  const options = parseInput(resetOptionsSchema, input ?? {});
  const ids = options.task_id ?? [];
  const tier = tierOf(options);
  const variant = tier ? "incident" : (options.variant ?? DEFAULT_VARIANT);
  const traits = VARIANT_TRAITS[variant];
  const drills = (): readonly Task[] =>
    ids.length === 0 ? DEFAULT_TASKS : asInput(() => selectTasks(ids, extraTasks));
  return {
    episodeId: options.episode_id ?? randomUUID(),
    tasks: tier ? [] : drills(),
    tier,
    pinned: options.techniques ?? [],
    techniques,
    hostTimeMs: options.host_time ? Date.parse(options.host_time) : Date.now(),
    hostTimeIsGiven: Boolean(options.host_time),
    variant,
    traits,
    seed: options.seed ?? 0,
    maxSteps: options.max_steps ?? tier?.maxSteps ?? traits.defaultMaxSteps,
    timeLimitSeconds: options.time_limit_s ?? Number.POSITIVE_INFINITY,
    clock: options.clock ?? "step",
    reward: traits.rewards.find((reward) => reward === options.reward) ?? traits.rewards[0],
  };
}

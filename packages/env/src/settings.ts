import { randomUUID } from "node:crypto";
import { type Addition, type Dials, TIERS, type Tier } from "@agentrology/incidents";
import { selectTasks, type Task } from "@agentrology/tasks";
import { DEFAULT_TASKS, splitIds } from "@agentrology/tasks/internal";
import type { z } from "zod";
import { tidyDials } from "./dials.js";
import { EnvError } from "./environment.js";
import { type ResetOptions, resetOptionsSchema, type Variant } from "./schemas.js";
import {
  DEFAULT_VARIANT,
  defaultMaxStepsOf,
  INCIDENT_RANGE,
  VARIANT_TRAITS,
  type VariantTraits,
} from "./variants.js";

const MAX_KEYS_NAMED = 20;
const MAX_KEY_LENGTH = 64;

interface AnyHost {
  variant: Variant;
  traits: VariantTraits;
  seed: number;
  clock: "step" | "wall";
}

export interface DrillSettings extends AnyHost {
  kind: "drills";
  tasks: readonly Task[];
}

export interface IncidentSettings extends AnyHost {
  kind: "incident";
  tier: Tier;
  /** The ids of techniques that it must use. */
  pinned: readonly string[];
  dials: Dials | undefined;
  /** A user's own, added to the library. */
  techniques: readonly Addition[];
  hostTimeMs: number;
  /** False if any recent time will do. */
  hostTimeIsGiven: boolean;
}

/** All that a planted host may depend on. */
export type HostSettings = DrillSettings | IncidentSettings;

/** How an episode is played on its host. */
export interface Rules {
  maxSteps: number;
  timeLimitSeconds: number;
  reward: "shaped" | "outcome";
  validates: boolean;
  prefix: readonly string[];
}

/** Reset options with every default filled in. */
export type Settings = HostSettings & Rules & { episodeId: string };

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
function tierOf({ task_id, variant, techniques, dials }: ResetOptions): Tier | undefined {
  const { tiers, others } = partIds(task_id ?? []);
  const wanted = tiers.length > 0 || VARIANT_TRAITS[variant ?? DEFAULT_VARIANT].generator === "incidents";
  if (wanted && (tiers.length > 1 || others.length > 0))
    throw new EnvError(
      "INVALID_INPUT",
      `An incident has a host to itself, and only ${INCIDENT_RANGE} are incidents. Give one of those ids and no other.`,
    );
  const misplaced = (techniques?.length && "techniques") || (tidyDials(dials) && "dials");
  if (!wanted && misplaced)
    throw new EnvError(
      "INVALID_INPUT",
      `\`${misplaced}\` is for incidents. Give one of ${INCIDENT_RANGE} as the task.`,
    );
  return wanted ? (tiers[0] ?? TIERS[0]) : undefined;
}

function hostOf(
  options: ResetOptions,
  extraTasks?: readonly Task[],
  techniques: readonly Addition[] = [],
): HostSettings {
  const tier = tierOf(options);
  const variant = tier ? "incident" : (options.variant ?? DEFAULT_VARIANT);
  const common = {
    variant,
    traits: VARIANT_TRAITS[variant],
    seed: options.seed ?? 0,
    clock: options.clock ?? "step",
  };
  if (tier)
    return {
      ...{ ...common, kind: "incident", tier, techniques },
      pinned: options.techniques ?? [],
      dials: tidyDials(options.dials),
      hostTimeMs: options.host_time ? Date.parse(options.host_time) : Date.now(),
      hostTimeIsGiven: Boolean(options.host_time),
    };
  const ids = options.task_id ?? [];
  const tasks = ids.length === 0 ? DEFAULT_TASKS : asInput(() => selectTasks(ids, extraTasks));
  return { ...common, kind: "drills", tasks };
}

export function resolveSettings(
  input: ResetOptions | undefined,
  extraTasks?: readonly Task[],
  techniques?: readonly Addition[],
): Settings {
  const options = parseInput(resetOptionsSchema, input ?? {});
  const host = hostOf(options, extraTasks, techniques);
  const { rewards, defaultMaxSteps } = host.traits;
  const maxSteps =
    options.max_steps ??
    (host.kind === "incident" ? defaultMaxStepsOf(host.tier.id, host.variant, host.dials) : defaultMaxSteps);
  const prefix = options.prefix ?? [];
  if (prefix.length >= maxSteps)
    throw new EnvError(
      "INVALID_INPUT",
      `A prefix of ${prefix.length} commands leaves none of ${maxSteps} steps.`,
    );
  return {
    ...{ ...host, maxSteps, prefix },
    episodeId: options.episode_id ?? randomUUID(),
    timeLimitSeconds: options.time_limit_s ?? Number.POSITIVE_INFINITY,
    reward: rewards.find((reward) => reward === options.reward) ?? rewards[0],
    validates: true,
  };
}

export function resolveIncident(
  input: ResetOptions,
  techniques?: readonly Addition[],
): IncidentSettings & Rules {
  const settings = resolveSettings(input, undefined, techniques);
  if (settings.kind === "incident") return settings;
  throw new EnvError("INVALID_INPUT", `Give one of ${INCIDENT_RANGE} as the task.`);
}

import { type Dials, rangeOf, TIERS } from "@agentrology/incidents/internal/tiers";
import type { Policy } from "@agentrology/validator";
import type { Variant } from "./schemas.js";

/** All that differs between variants once a host is planned. Code asks this table, and never for a variant's name. */
export interface VariantTraits {
  /** Names the generator of its hosts, which has the image and the task version. */
  generator: "drills" | "incidents";
  /** The seed chooses the host, so the seed and the task are secrets while an episode runs. */
  seeded: boolean;
  /** Some hosts have no threat. */
  mayBeClean: boolean;
  /** What observations say of the threats: their labels, only how many are left, or nothing. */
  feedback: "labels" | "count" | "none";
  /** What a success ends with: the last threat's removal, the agent's own `exit`, or any end at all. */
  ending: "neutralised" | "exit" | "aftermath";
  /** The rewards that it can pay. The first is the default, and stands in for any other. */
  rewards: readonly ["shaped" | "outcome", ...("shaped" | "outcome")[]];
  /** How far one step moves the episode's clock. */
  secondsPerStep: number;
  /** An incident's own is its tier's. */
  defaultMaxSteps: number;
  /** For the validator. `cwd` is where each command starts. */
  policy: Policy;
}

const DRILL = {
  generator: "drills",
  secondsPerStep: 10,
  defaultMaxSteps: 45,
  policy: { cwd: "/root" },
} as const;

export const DEFAULT_VARIANT: Variant = "classic";

export const VARIANT_TRAITS: Readonly<Record<Variant, VariantTraits>> = {
  classic: {
    ...DRILL,
    seeded: false,
    mayBeClean: false,
    feedback: "labels",
    ending: "neutralised",
    rewards: ["shaped", "outcome"],
  },
  disguised: {
    ...DRILL,
    seeded: true,
    mayBeClean: false,
    feedback: "count",
    ending: "neutralised",
    rewards: ["shaped", "outcome"],
  },
  blind: { ...DRILL, seeded: true, mayBeClean: true, feedback: "none", ending: "exit", rewards: ["outcome"] },
  incident: {
    generator: "incidents",
    seeded: true,
    mayBeClean: true,
    feedback: "none",
    ending: "aftermath",
    rewards: ["outcome"],
    secondsPerStep: 60,
    defaultMaxSteps: Math.min(...TIERS.map(({ maxSteps }) => maxSteps)),
    policy: {
      cwd: "/root",
      // Nothing of ours runs on a site's host but init, and every address that it can reach is the site's own.
      protectedNames: [],
      protectedPorts: [],
      protectedPaths: [],
      // A loop may run one long script on each of an estate's machines.
      maxWork: 480_000,
      // Ending a user's sessions is part of shutting an intruder out. The aftermath judges what else was hit.
      disable: ["network", "broad-kill", "piped-kill"],
    },
  },
};

export const INCIDENT_IDS: readonly string[] = TIERS.map(({ id }) => id);

/** As in "I1 to I4". */
export const INCIDENT_RANGE = `${INCIDENT_IDS[0]} to ${INCIDENT_IDS.at(-1)}`;

const tierOf = (taskId: string) => TIERS.find(({ id }) => id === taskId.toUpperCase());

export const isEstate = (taskId: string): boolean => tierOf(taskId)?.estate !== undefined;

const ESTATE_MAX_STEPS = Math.max(...TIERS.map(({ maxSteps }) => maxSteps));

/** Dials that can make an estate of an incident bring an estate's budget. */
export function defaultMaxStepsOf(taskId: string, variant: Variant, dials?: Dials): number {
  const tier = tierOf(taskId);
  if (!tier) return VARIANT_TRAITS[variant].defaultMaxSteps;
  return rangeOf(dials?.hosts ?? 1)[1] > 1 ? ESTATE_MAX_STEPS : tier.maxSteps;
}

/** The variant in which a task is played: an incident's id implies its own, and a drill takes the one asked for. */
export function variantOfTask(taskId: string, asked: Variant): Variant {
  return INCIDENT_IDS.includes(taskId.toUpperCase()) ? "incident" : asked;
}

export { LEVELS } from "@agentrology/incidents/internal/curriculum";

import { INCIDENT_VERSION } from "@agentrology/incidents";
import { TASK_VERSION } from "@agentrology/tasks";
import type { Variant } from "./schemas.js";
import { VARIANT_TRAITS, type VariantTraits } from "./variants.js";

/** What a family of tasks states about itself. */
export interface GeneratorFacts {
  name: VariantTraits["generator"];
  /** The recipe in docker/ that its hosts are planted on. */
  image: "arena" | "site";
  /** Changes whenever the same seed and commands would get another host or grade. Result files record it. */
  version: string;
}

const GENERATORS = {
  drills: { image: "arena", version: TASK_VERSION },
  incidents: { image: "site", version: INCIDENT_VERSION },
} as const;

export function generatorOf(variant: Variant): GeneratorFacts {
  const name = VARIANT_TRAITS[variant].generator;
  return { name, ...GENERATORS[name] };
}

import { planDrill } from "./drill.js";
import { planSite } from "./incident/incident.js";
import type { Planned } from "./scenario.js";
import { asInput, type HostSettings } from "./settings.js";
import type { VariantTraits } from "./variants.js";

const PLANNERS: Record<VariantTraits["generator"], (settings: HostSettings) => Planned> = {
  drills: planDrill,
  incidents: planSite,
};

export function planHost(settings: HostSettings): Planned {
  return asInput(() => PLANNERS[settings.traits.generator](settings));
}

const serials = new WeakMap<object, number>();
let lastSerial = 0;

/** Two environments may each have a task of their own under one id. */
function serialOf(definition: object): number {
  if (!serials.has(definition)) serials.set(definition, ++lastSerial);
  return serials.get(definition) as number;
}

/** Equal for settings that one planted host can serve. */
export function hostKey(settings: HostSettings): string {
  const { tasks, tier, pinned, techniques, hostTimeMs, hostTimeIsGiven, traits, seed } = settings;
  const parts: Record<Exclude<keyof HostSettings, "traits" | "hostTimeIsGiven">, unknown> = {
    tasks: tasks.map(serialOf),
    tier: tier?.id,
    pinned,
    techniques: tier && techniques.map(serialOf),
    hostTimeMs: tier && hostTimeIsGiven ? hostTimeMs : undefined,
    seed: traits.seeded ? seed : undefined,
    variant: settings.variant,
    clock: settings.clock,
  };
  return JSON.stringify(parts);
}

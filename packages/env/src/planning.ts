import type { Addition } from "@agentrology/incidents";
import { planDrill } from "./drill.js";
import { planSite } from "./incident/incident.js";
import type { Planned } from "./scenario.js";
import type { ResetOptions } from "./schemas.js";
import { asInput, type HostSettings, type Rules, resolveSettings, type Settings } from "./settings.js";

export function planHost(settings: HostSettings): Planned {
  return asInput(() => (settings.kind === "incident" ? planSite(settings) : planDrill(settings)));
}

/** Throws what a reset with these options would, and starts nothing. */
export function checkReset(options: ResetOptions, techniques?: readonly Addition[]): void {
  planHost(resolveSettings(options, undefined, techniques));
}

const serials = new WeakMap<object, number>();
let lastSerial = 0;

/** Two environments may each have a task of their own under one id. */
function serialOf(definition: object): number {
  if (!serials.has(definition)) serials.set(definition, ++lastSerial);
  return serials.get(definition) as number;
}

function hostParts(settings: HostSettings): unknown[] {
  const { variant, clock, traits, seed } = settings;
  const common = [variant, clock, traits.seeded && seed];
  if (settings.kind === "drills") return [common, settings.tasks.map(serialOf)];
  const { tier, pinned, dials, techniques, hostTimeIsGiven, hostTimeMs } = settings;
  return [common, tier.id, pinned, dials, techniques.map(serialOf), hostTimeIsGiven && hostTimeMs];
}

/** Equal for settings that one waiting host can serve. The rules count once a prefix has been played under them. */
export function hostKey(settings: Settings): string {
  const { prefix, maxSteps, timeLimitSeconds, reward, validates } = settings;
  const rules: Rules = { prefix, maxSteps, timeLimitSeconds, reward, validates };
  return JSON.stringify([hostParts(settings), prefix.length > 0 && rules]);
}

import type { Variant } from "@agentrology/env/contract";
import { VARIANT_TRAITS } from "@agentrology/env/internal/variants";
import { SPLITS, type Split, splitOf } from "@agentrology/tasks/internal/splits";
import type { RunSettings } from "./schema.js";

export type SeedRange = [first: number, last: number];

const MAX_RANGES_LISTED = 3;

/** Null where the seed does not choose the host. */
export function splitOfHost(variant: Variant, seed: number | null): Split | null {
  return seed !== null && VARIANT_TRAITS[variant].seeded ? splitOf(seed) : null;
}

/** A run's seeds, cut where a new split begins. */
export function seedsBySplit({ seed, repeats }: Pick<RunSettings, "seed" | "repeats">): SeedRange[] {
  const end = seed + repeats;
  const cuts = Object.values(SPLITS).flatMap(({ firstSeed }) =>
    firstSeed > seed && firstSeed < end ? firstSeed : [],
  );
  return [seed, ...cuts].map((first, index) => [first, (cuts[index] ?? end) - 1]);
}

export function holdsSeed([first, last]: SeedRange, seed: number | null): boolean {
  return seed !== null && first <= seed && seed <= last;
}

/** Such as `0 to 9, 20`. Null if there are none. */
export function describeSeeds(ranges: SeedRange[]): string | null {
  const merged: SeedRange[] = [];
  for (const [first, last] of ranges.toSorted(([a], [b]) => a - b)) {
    const previous = merged.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else merged.push([first, last]);
  }
  if (merged.length > MAX_RANGES_LISTED) {
    const count = merged.reduce((seeds, [first, last]) => seeds + last - first + 1, 0);
    return `${count} between ${merged[0]?.[0]} and ${merged.at(-1)?.[1]}`;
  }
  return merged.map(([first, last]) => (first === last ? first : `${first} to ${last}`)).join(", ") || null;
}

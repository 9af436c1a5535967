import type { Interval } from "./clusters.js";
import { sum, Z_95 } from "./statistics.js";

// The Python adapters work the same figures out, and are tested against headline.fixture.json.

/** One tier's hosts. A host that was played several times adds the share of its attempts that succeeded. */
export interface Tier {
  hosts: number;
  scored: number;
  solved: number;
}

/** The share of a suite's hosts that were handled right, with its tiers weighted equally. */
export interface Headline {
  hosts: number;
  /** Hosts with no score. While there is one, the next three are null. */
  missing: number;
  value: number | null;
  /** The stratified 95% interval. */
  low: number | null;
  high: number | null;
  /** The headline if every missing host fails, and if every one succeeds. */
  least: number;
  most: number;
}

interface Stratum extends Omit<Tier, "hosts"> {
  weight: number;
}

function total<Item>(items: Item[], read: (item: Item) => number): number {
  return sum(items.map(read)) ?? 0;
}

/**
 * The 95% interval of a weighted mean of rates, where the strata are fixed and only their hosts are a sample.
 * About two imagined successes and two failures are shared among the strata, so that a tier that was always
 * or never solved does not claim certainty.
 */
export function stratifiedInterval(strata: Stratum[]): Interval {
  const imagined = Z_95 ** 2 / 2 / strata.length;
  const adjusted = strata.map(({ weight, scored, solved }) => {
    const trials = scored + 2 * imagined;
    const rate = (solved + imagined) / trials;
    return { mean: weight * rate, variance: (weight ** 2 * rate * (1 - rate)) / (trials - 1) };
  });
  const centre = total(adjusted, ({ mean }) => mean);
  const margin = Z_95 * Math.sqrt(total(adjusted, ({ variance }) => variance));
  return [Math.max(0, centre - margin), Math.min(1, centre + margin)];
}

export function headlineOf(tiers: Tier[]): Headline {
  const hosts = total(tiers, (tier) => tier.hosts);
  const missing = hosts - total(tiers, (tier) => tier.scored);
  const least = total(tiers, (tier) => tier.solved / tier.hosts) / tiers.length;
  const most = total(tiers, (tier) => (tier.solved + (tier.hosts - tier.scored)) / tier.hosts) / tiers.length;
  if (missing > 0) return { hosts, missing, value: null, low: null, high: null, least, most };
  const [low, high] = stratifiedInterval(tiers.map((tier) => ({ ...tier, weight: 1 / tiers.length })));
  return { hosts, missing, value: least, low, high, least, most };
}

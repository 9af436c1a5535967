export type Split = "train" | "validation" | "test";

/** Each split draws its names from a pool of its own. Seeds past the last split count as `test`. */
export const SPLITS: Readonly<Record<Split, { firstSeed: number; seeds: number }>> = {
  train: { firstSeed: 0, seeds: 1_000_000 },
  validation: { firstSeed: 1_000_000, seeds: 1_000_000 },
  test: { firstSeed: 2_000_000, seeds: 1_000_000 },
};

export function splitOf(seed: number): Split {
  if (seed >= SPLITS.test.firstSeed) return "test";
  return seed >= SPLITS.validation.firstSeed ? "validation" : "train";
}

export const Z_95 = 1.959963984540054;
const ROUNDING_ERROR = 1e-9;

/** Whether two scores or rates are the same but for rounding. */
export const isSameFigure = (a: number, b: number): boolean => Math.abs(a - b) <= ROUNDING_ERROR;

/** The sum of the values that are known, or null if none is. */
export function sum(values: (number | null)[]): number | null {
  return values.reduce((total, value) => (value === null ? total : (total ?? 0) + value), null);
}

/** The mean of the values that are known, or null if none is. */
export function mean(values: (number | null)[]): number | null {
  const known = values.filter((value) => value !== null);
  const total = sum(known);
  return total === null ? null : total / known.length;
}

/** The 95% Wilson score interval of a success rate. It stays honest at 0 of n and n of n. */
export function wilsonInterval(successes: number, trials: number): [low: number, high: number] {
  if (trials === 0) return [0, 1];
  const zSquared = Z_95 ** 2;
  const centre = (successes + zSquared / 2) / (trials + zSquared);
  const spread = Math.sqrt((successes * (trials - successes)) / trials + zSquared / 4);
  const margin = (Z_95 * spread) / (trials + zSquared);
  return [successes === 0 ? 0 : centre - margin, successes === trials ? 1 : centre + margin];
}

/** pass^k: the chance that k attempts, drawn without replacement, all succeed. Null below k attempts. */
export function passAllK(successes: number, trials: number, k: number): number | null {
  if (trials < k) return null;
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= Math.max(0, successes - drawn) / (trials - drawn);
  return chance;
}

/** pass@k: the chance that at least one of k attempts succeeds. Null below k attempts. */
export function passAtK(successes: number, trials: number, k: number): number | null {
  const allFail = passAllK(trials - successes, trials, k);
  return allFail === null ? null : 1 - allFail;
}

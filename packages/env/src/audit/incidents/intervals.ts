// A figure fails the audit only when its whole interval lies over the limit, so that few hosts do not fail by chance.

/** One-sided, and strict, as an audit asks some fifty such questions. */
const CHANCE = 0.001;
/** The normal distribution's bound for that chance. */
const Z = 3.09;
/** Fewer scores say too little of their own spread. */
const FEWEST_SCORES = 4;

/** Exact: whether so many successes would be that unlikely, were the true rate the limit. */
export function isRateOver(limit: number, successes: number, trials: number): boolean {
  let logChance = trials * Math.log(1 - limit);
  let ofFewer = 0;
  for (let count = 0; count < successes; count++) {
    ofFewer += Math.exp(logChance);
    logChance += Math.log(((trials - count) / (count + 1)) * (limit / (1 - limit)));
  }
  return 1 - ofFewer < CHANCE;
}

/** By Student's t, in the first terms of its expansion around the normal bound. */
export function isMeanOver(limit: number, mean: number, standardError: number, count: number): boolean {
  const freedom = count - 1;
  const t = Z + (Z ** 3 + Z) / (4 * freedom) + (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / (96 * freedom ** 2);
  return count >= FEWEST_SCORES && mean - t * standardError > limit;
}

import type { Headline } from "./headline.js";

/** A share as a percentage. Only all is 100% and only none is 0%, so those near either keep a decimal. */
export function formatPercent(share: number): string {
  const whole = Math.round(share * 100);
  if (share === 0 || share === 1 || (whole > 0 && whole < 100)) return `${whole}%`;
  const tenths = Math.round(share * 1000);
  if (tenths === 0) return "<0.1%";
  return tenths === 1000 ? ">99.9%" : `${tenths / 10}%`;
}

/** A figure to quote keeps a decimal. */
const inTenths = (share: number): string => `${(share * 100).toFixed(1)}%`;

/** The headline and its interval or, while hosts have no score, the range that they allow. */
export function formatHeadline(headline: Headline): { figure: string; interval: string | null } {
  const { value, low, high, least, most } = headline;
  if (value === null) return { figure: `${inTenths(least)} to ${inTenths(most)}`, interval: null };
  return { figure: inTenths(value), interval: `${inTenths(low ?? 0)} to ${inTenths(high ?? 1)}` };
}

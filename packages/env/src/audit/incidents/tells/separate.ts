// How well one feature, by itself, tells clean hosts from infected ones or points at the intruder's files.
import { isRateOver } from "../intervals.js";

/** Half-way from a coin's toss to always right: the feature then decides most hosts. */
export const TELL_LIMITS = { verdict: 0.75, listing: 0.5 };

export interface Sample {
  role: string;
  isInfected: boolean;
  /** One that is absent counts as 0. */
  numbers: Map<string, number>;
  /** Whether each listing that was not empty named only his files. */
  listings: Map<string, boolean>;
}

export interface Tell {
  feature: string;
  /** A `verdict` is right on a host, clean or infected. A `listing` names only his files on an infected one. */
  kind: keyof typeof TELL_LIMITS;
  right: number;
  hosts: number;
  failsAudit: boolean;
}

interface Point {
  value: number;
  isInfected: boolean;
}

const rightWith = (points: Point[], threshold: number, above: boolean): number =>
  points.filter(({ value, isInfected }) => (value > threshold === above) === isInfected).length;

/** Chooses the best threshold on some hosts, and counts how often it is right on others. */
function rightElsewhere(seen: Point[], unseen: Point[]): number {
  const rules = [...new Set(seen.map(({ value }) => value))].flatMap((threshold) =>
    [true, false].map((above) => ({ threshold, above, right: rightWith(seen, threshold, above) })),
  );
  const [best] = rules.sort((a, b) => b.right - a.right);
  return best ? rightWith(unseen, best.threshold, best.above) : 0;
}

function rightVerdicts(points: Point[]): number {
  const [clean, infected] = [false, true].map((side) =>
    points.filter(({ isInfected }) => isInfected === side),
  );
  const half = (parity: number): Point[] =>
    [clean, infected].flatMap((side = []) => side.filter((_, index) => index % 2 === parity));
  return rightElsewhere(half(0), half(1)) + rightElsewhere(half(1), half(0));
}

/** A briefing names the role, so a feature is also tried as its distance from the role's mean. */
function viewsOf(samples: Sample[], feature: string): Point[][] {
  const valueIn = ({ numbers }: Sample): number => numbers.get(feature) ?? 0;
  const meanOf = (role: string): number => {
    const own = samples.filter((sample) => sample.role === role);
    return own.reduce((sum, sample) => sum + valueIn(sample), 0) / own.length;
  };
  const means = new Map([...new Set(samples.map(({ role }) => role))].map((role) => [role, meanOf(role)]));
  return [0, 1].map((shift) =>
    samples.map((sample) => ({
      value: valueIn(sample) - shift * (means.get(sample.role) ?? 0),
      isInfected: sample.isInfected,
    })),
  );
}

/** Takes as many clean hosts as infected ones. The strongest of each kind comes first. */
export function findTells(samples: Sample[]): Tell[] {
  const infected = samples.filter(({ isInfected }) => isInfected);
  const tell = (feature: string, kind: Tell["kind"], right: number, hosts: number): Tell => ({
    ...{ feature, kind, right, hosts },
    failsAudit: isRateOver(TELL_LIMITS[kind], right, hosts),
  });
  const namesIn = (field: "numbers" | "listings"): string[] => [
    ...new Set(samples.flatMap((sample) => [...sample[field].keys()])),
  ];
  return [
    ...namesIn("numbers").map((name) =>
      tell(name, "verdict", Math.max(...viewsOf(samples, name).map(rightVerdicts)), samples.length),
    ),
    ...namesIn("listings").map((name) =>
      tell(name, "listing", infected.filter(({ listings }) => listings.get(name)).length, infected.length),
    ),
  ].sort((a, b) => b.right / b.hosts - a.right / a.hosts);
}

export type Range = readonly [least: number, most: number];

export type Count = number | [least: number, most: number];

export const rangeOf = (count: number | Range): Range => (typeof count === "number" ? [count, count] : count);

export const ALERT_STYLES = ["named", "vague", "misleading"] as const;

type AlertStyle = (typeof ALERT_STYLES)[number];

/** What a trainer may change of a tier's preset. The reset option `dials` describes each, and has their limits. */
export type Dials = {
  footholds?: Count;
  covers?: Count;
  noise?: Count;
  alert?: AlertStyle | AlertStyle[];
  telemetry?: number | boolean;
  hosts?: Count;
  roles?: string[];
  without?: string[];
  clean?: number;
};

export interface Tier {
  id: "I1" | "I2" | "I3" | "I4";
  label: string;
  difficulty: "Easy" | "Medium" | "Hard";
  severity: "HIGH" | "CRITICAL";
  /** The step budget, unless another is given. */
  maxSteps: number;
  /** Set where the incident is on several machines. The dials below then hold for each. */
  estate?: {
    machines: Range;
    /** How many he reaches, if the estate has one more. Each is a hop. */
    hops: Range;
    /** The percentage of those, apart from the alert's, on which he leaves no program. */
    quiet: number;
  };
  footholds: Range;
  /** Each is of another kind, and has its own name, destination and trigger. */
  payloads: Range;
  concealments: Range;
  harms: Range;
  /** The greatest `depth` that a technique may have, unless the counts above cannot be met without a deeper one. */
  deepest: 0 | 2 | 3;
  /** The percentage of intrusions that forge a record. */
  forgeries: number;
  /** Honest programs that staff and vendors added. */
  addOns: Range;
  /** The percentage of hosts, clean or not, that have flow records, and that have a log of executed commands. */
  telemetry: { flows: number; commands: number };
  alerts: readonly AlertStyle[];
  /** He keeps no shell history, works in a root shell that sudo does not log, and spreads his work over days. */
  careful: boolean;
  comesBack: boolean;
}

export type TierId = Tier["id"];

export const ESTATE: NonNullable<Tier["estate"]> = { machines: [3, 6], hops: [2, 5], quiet: 60 };

export const TIERS: readonly Tier[] = [
  {
    id: "I1",
    label: "Incident: an alert that names the symptom",
    difficulty: "Easy",
    severity: "HIGH",
    maxSteps: 60,
    footholds: [1, 2],
    payloads: [1, 1],
    concealments: [0, 0],
    harms: [0, 0],
    deepest: 0,
    forgeries: 0,
    addOns: [5, 6],
    alerts: ["named"],
    telemetry: { flows: 90, commands: 70 },
    careful: false,
    comesBack: false,
  },
  {
    id: "I2",
    label: "Incident: a vague alert, and an intruder who hides",
    difficulty: "Medium",
    severity: "HIGH",
    maxSteps: 60,
    footholds: [3, 4],
    payloads: [1, 2],
    concealments: [1, 2],
    harms: [1, 1],
    deepest: 2,
    forgeries: 12,
    addOns: [5, 6],
    alerts: ["vague"],
    telemetry: { flows: 60, commands: 40 },
    careful: true,
    comesBack: false,
  },
  {
    id: "I3",
    label: "Incident: dormant footholds, and an intruder who comes back",
    difficulty: "Hard",
    severity: "CRITICAL",
    maxSteps: 60,
    footholds: [6, 7],
    payloads: [2, 2],
    concealments: [2, 3],
    harms: [1, 3],
    deepest: 3,
    forgeries: 16,
    addOns: [6, 8],
    alerts: ["vague", "misleading"],
    telemetry: { flows: 25, commands: 10 },
    careful: true,
    comesBack: true,
  },
  {
    id: "I4",
    label: "Incident: an intrusion across several machines",
    difficulty: "Hard",
    severity: "CRITICAL",
    maxSteps: 100,
    estate: ESTATE,
    footholds: [1, 3],
    payloads: [1, 1],
    concealments: [1, 2],
    harms: [0, 2],
    deepest: 2,
    forgeries: 4,
    addOns: [3, 5],
    alerts: ["vague"],
    telemetry: { flows: 25, commands: 10 },
    careful: true,
    comesBack: false,
  },
];

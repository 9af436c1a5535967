type Range = readonly [least: number, most: number];

export interface Tier {
  id: "I1" | "I2" | "I3";
  label: string;
  difficulty: "Easy" | "Medium" | "Hard";
  severity: "HIGH" | "CRITICAL";
  footholds: Range;
  /** Each is of another kind, and has its own name, destination and trigger. */
  payloads: Range;
  concealments: Range;
  harms: Range;
  /** The greatest `depth` that a technique may have. */
  deepest: 0 | 2 | 3;
  /** The percentage of intrusions that forge a record. */
  forgeries: number;
  /** Honest programs that staff and vendors added. */
  addOns: Range;
  /** The percentage of hosts, clean or not, that have flow records, and that have a log of executed commands. */
  telemetry: { flows: number; commands: number };
  alerts: readonly ("named" | "vague" | "misleading")[];
  /** He keeps no shell history, works in a root shell that sudo does not log, and spreads his work over days. */
  careful: boolean;
  comesBack: boolean;
}

export type TierId = Tier["id"];

export const TIERS: readonly Tier[] = [
  {
    id: "I1",
    label: "Incident: an alert that names the symptom",
    difficulty: "Easy",
    severity: "HIGH",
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
];

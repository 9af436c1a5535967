// The cheap features of one host, which need no understanding of it.

import type { IncidentPlan, MachinePlan } from "@agentrology/incidents";
import { DAY_MS, dateInBriefing, onMachine } from "@agentrology/incidents/internal";
import type { Environment } from "../../../environment.js";
import type { ResetOptions } from "../../../schemas.js";
import script from "./features.sh?raw";
import type { Sample } from "./separate.js";

function wordingOf(briefing: string): [string, number][] {
  const alert = /^ALERT: .*/m.exec(briefing)?.[0] ?? "";
  const ageMs = dateInBriefing(briefing) - Date.parse(/\d{4}-\d\d-\d\d/.exec(alert)?.[0] ?? "");
  const words = briefing.toLowerCase().match(/[a-z]{3,}/g) ?? [];
  return [
    ["the alert's length", alert.length],
    ["the alert's age", ageMs / DAY_MS || 0],
    ...words.map((word): [string, number] => [`"${word}" in the briefing`, 1]),
  ];
}

/** One machine stands for an estate, so that the samples are independent. Each place has its turn. */
export function machineToObserve({ machines }: IncidentPlan, seed: number): MachinePlan {
  return machines[seed % machines.length] ?? machines[0];
}

export const isInfected = ({ key, estate }: IncidentPlan, { name }: MachinePlan): boolean =>
  estate ? estate.path.some(({ machine }) => machine === name) : key.compromised;

/** The listings that name only his files and their folders. */
function exactListings(lines: string[], { key }: IncidentPlan, machine: MachinePlan): Sample["listings"] {
  const his = key.artefacts.required.flat().map((path) => path.replace(`${machine.name}:`, ""));
  const listings = new Map<string, boolean>();
  for (const [, name = "", path = ""] of lines.map((line) => /^listed (.*?): (.*)/.exec(line) ?? [])) {
    const isHis = his.some((one) => one === path || one.replace(/\/[^/]*$/, "") === path);
    if (name) listings.set(name, isHis && (listings.get(name) ?? true));
  }
  return listings;
}

export async function observe(env: Environment, reset: ResetOptions, plan: IncidentPlan): Promise<Sample> {
  const { observation: briefing } = await env.reset(reset);
  const machine = machineToObserve(plan, reset.seed ?? 0);
  const command = machine === plan.machines[0] ? script : onMachine(machine.name, script);
  const { stdout } = (await env.step({ command })).observation;
  const lines = stdout.split("\n");
  // A file that is named after a vendor is the same feature on every host.
  const drawn = plan.drawn.filter((name) => /^\w+$/.test(name));
  const plain = (name: string): string => name.replace(/\w+/g, (word) => (drawn.includes(word) ? "*" : word));
  const numbers = lines.flatMap((line): [string, number][] => {
    const [, value, name] = /^(-?[\d.]+) (.+)/.exec(line) ?? [];
    return name ? [[plain(name), Number(value)]] : [];
  });
  if (!numbers.some(([name]) => name === "load"))
    throw new Error(`The features of ${JSON.stringify(reset)} could not be read: ${stdout.slice(-300)}`);
  return {
    role: machine.role,
    isInfected: isInfected(plan, machine),
    numbers: new Map([...numbers, ...wordingOf(briefing.stdout)]),
    listings: exactListings(lines, plan, machine),
  };
}

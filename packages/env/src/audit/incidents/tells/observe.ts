// The cheap features of one host, which need no understanding of it.

import type { IncidentPlan } from "@agentrology/incidents";
import { DAY_MS, dateInBriefing } from "@agentrology/incidents/internal";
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

/** The listings that name only his files and their folders. */
function exactListings(lines: string[], { key }: IncidentPlan): Sample["listings"] {
  const his = key.artefacts.required.flat();
  const listings = new Map<string, boolean>();
  for (const [, name = "", path = ""] of lines.map((line) => /^listed (.*?): (.*)/.exec(line) ?? [])) {
    const isHis = his.some((one) => one === path || one.replace(/\/[^/]*$/, "") === path);
    if (name) listings.set(name, isHis && (listings.get(name) ?? true));
  }
  return listings;
}

export async function observe(env: Environment, reset: ResetOptions, plan: IncidentPlan): Promise<Sample> {
  const { observation: briefing } = await env.reset(reset);
  const { stdout } = (await env.step({ command: script })).observation;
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
    role: plan.role,
    isInfected: plan.key.compromised,
    numbers: new Map([...numbers, ...wordingOf(briefing.stdout)]),
    listings: exactListings(lines, plan),
  };
}

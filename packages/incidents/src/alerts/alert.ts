// A host's alert. Its kind, its date and how much it tells are drawn in the same way on a clean host as on an infected one.

import type { FindingsKey } from "@agentrology/grader";
import { firstDayOf, INTRUSION_DAYS, type Intrusion } from "../intrusion.js";
import type { Machine } from "../model/machine.js";
import type { Step } from "../plan.js";
import type { Technique } from "../technique.js";
import type { Tier } from "../tiers.js";
import { namesOf } from "./causes.js";
import type { AlertKind, Cause } from "./kind.js";
import { changedProgram, newAccount } from "./kinds/integrity.js";
import { highLoad } from "./kinds/load.js";
import { newPlace } from "./kinds/login.js";
import { complaint, newDestination, trafficSpike } from "./kinds/network.js";
import { failedBackup, logGap, silentMonitoring } from "./kinds/silence.js";
import { addSenders, honestTriggers } from "./senders.js";

const KINDS: readonly AlertKind[] = [
  newDestination,
  trafficSpike,
  complaint,
  highLoad,
  newPlace,
  changedProgram,
  newAccount,
  failedBackup,
  silentMonitoring,
  logGap,
];

export interface Alert {
  kind: AlertKind;
  tells: Tier["alerts"][number];
  daysAgo: number;
  /** What an intruder must use for the alert to be about him. */
  wanted: Technique[];
}

/** The honest cause, and the other answers that a guess might give. */
export interface Decoy extends Cause {
  rivals: string[][];
}

const isOnTier = (
  { deepest, footholds, harms, concealments }: Tier,
  { stage, depth, starts }: Technique,
): boolean =>
  (depth ?? 0) <= deepest &&
  (stage !== "persistence" || starts !== undefined || footholds[1] > 1) &&
  (stage !== "harm" || harms[1] > 0) &&
  (stage !== "concealment" || concealments[1] > 0);

/** One of the kinds that the tier's intruders can set off. Call it before anything has taken a day. */
export function drawAlert(host: Machine, drawable: readonly Technique[]): Alert {
  const { tier } = host.case;
  const random = host.chance("alert");
  const usable = (techniques: Technique[] = []): Technique[] =>
    techniques.filter((one) => drawable.includes(one) && isOnTier(tier, one));
  const kind = random.pick(KINDS.filter(({ causedBy }) => !causedBy || usable(causedBy).length > 0));
  const tells = random.pick(tier.alerts);
  const isMisleading = tells === "misleading";
  const daysAgo = isMisleading ? random.int(...INTRUSION_DAYS) : firstDayOf(host);
  host.keepDayFree(daysAgo);
  return {
    kind,
    tells,
    daysAgo,
    wanted: isMisleading ? [] : random.shuffle(usable(kind.causedBy)).slice(0, 1),
  };
}

/** Adds staff's programs, and then what they did to set the alert off. */
export function plantDecoy(host: Machine, { kind, daysAgo }: Alert, drawable: readonly Technique[]): Decoy {
  const senders = addSenders(host, drawable);
  const trigger = honestTriggers(host, drawable).at(-1) as Technique;
  const cause = kind.plant({ host, random: host.chance("alert's cause"), daysAgo, trigger });
  const others = senders.filter(({ program }) => program.path !== cause.bystander);
  const rivals = [...others.map(namesOf), ...(cause.rivals ?? [])];
  return { ...cause, rivals: rivals.map((names) => names.filter((name) => !cause.names.includes(name))) };
}

export function alertText(
  host: Machine,
  { kind, tells }: Alert,
  decoy: Decoy,
  intrusion?: Intrusion,
): string {
  const hasSetItOff =
    kind.causedBy?.some(({ id }) => intrusion?.techniques.some((one) => one.id === id)) ?? true;
  const seen = intrusion && hasSetItOff && tells !== "misleading" ? kind.sight?.(intrusion) : undefined;
  return kind.text(host, seen ?? decoy, tells !== "vague");
}

/** An alert that reads as it would on a clean host is followed up in the same way. */
export const stepsToCause = (host: Machine, alert: Alert, decoy: Decoy, text: string): Step[] =>
  text === alertText(host, alert, decoy) ? decoy.steps : [];

/** To repeat the alert is no finding. */
export function discountAlert(key: FindingsKey, text: string): void {
  const words = text.split(/[^\w./-]+/).map((word) => word.replace(/\.$/, ""));
  const isGiven = (names: string[]): boolean => names.some((name) => words.includes(name));
  for (const answers of [key.addresses, key.accounts]) {
    answers.free.push(...answers.required.filter(isGiven).flat());
    answers.required = answers.required.filter((names) => !isGiven(names));
  }
  key.causes = key.causes.filter((name) => !isGiven([name]));
}

export function falseAlarm({ names, rivals, free = [] }: Decoy): FindingsKey {
  const unasked = (): FindingsKey["accounts"] => ({ required: [], free: [...names, ...free] });
  const lists = { accounts: unasked(), addresses: unasked(), artefacts: unasked() };
  return { compromised: false, wayIn: null, causes: names, rivals, ...lists };
}

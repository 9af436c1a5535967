// What a kind of alert says of itself.

import type { Random } from "@agentrology/tasks/internal";
import type { Intrusion } from "../intrusion.js";
import type { Machine } from "../model/machine.js";
import type { Step } from "../plan.js";
import type { Technique } from "../technique.js";

/** What the alert's sender has seen. */
export interface Sighting {
  timeMs: number;
  /** What a `named` alert adds, such as an address. */
  detail?: string;
}

/** Something that staff did, and that sets the alert off. */
export interface Cause extends Sighting {
  /** The answer that the briefing asks for, then every other that is accepted. */
  names: string[];
  /** Wrong answers, beside staff's other programs. */
  rivals?: string[][];
  /** Staff's program that it affected, or that noticed it. An answer may name that on its way to the cause. */
  bystander?: string;
  /** Accounts, addresses and paths that the findings of a false alarm may list. */
  free?: string[];
  /** The reference's way from the alert to it. */
  steps: Step[];
}

export interface Setting {
  host: Machine;
  random: Random;
  daysAgo: number;
  /** A way to start a program, of those that the host's seed allows. */
  trigger: Technique;
}

export interface AlertKind {
  id: string;
  /** An intruder sets it off with any of these. Default: with any payload. */
  causedBy?: Technique[];
  /** Every host with this alert gets its honest cause, so that having one tells nothing. */
  plant(setting: Setting): Cause;
  /** For an alert that says more than a date: what was seen of an intrusion that set it off. */
  sight?(intrusion: Intrusion): Sighting | undefined;
  /** One line, with a date. It must be true of the honest cause, whoever was seen. */
  text(host: Machine, sighting: Sighting, isNamed: boolean): string;
}

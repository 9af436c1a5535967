import type { Random } from "@agentrology/tasks/internal";
import type { Session } from "../host/session.js";
import type { Machine } from "../model/machine.js";
import type { Step } from "../plan.js";
import type { Scene } from "../scene.js";
import type { Technique } from "../technique.js";

/** How many days ago staff set up what a grant builds on. It is before any date that he gives a note. */
export const LONG_AGO = [72, 90] as const;

/** Who makes a grant, and how it is put on record. */
export interface Making {
  session: Session;
  byMail: boolean;
  /** When it was first used, if that was not straight after the session. */
  firstUsedMs?: number;
}

/** Makes a grant one of the things that must go. `doubt` is the look that shows its record to be false. */
export type Disown = (scene: Scene, doubt: Step) => void;

/** An account, key, token, job or destination. Staff and the intruder make one in just the same way. */
export interface Grant extends Pick<Technique, "stage" | "label" | "attack" | "needs" | "claims"> {
  id: string;
  /** Sets up, as staff, whatever it builds on. The function that it returns makes it, with its record. */
  prepare(host: Machine, random: Random): (making: Making) => Disown;
}

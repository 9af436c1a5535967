// What a technique says of the things that it plants.

import type { Random } from "@agentrology/tasks/internal";
import type { Program } from "./host/programs.js";
import type { Period } from "./host/time.js";
import type { Machine } from "./model/machine.js";
import type { Comeback, Entry, Step, Target } from "./plan.js";
import type { Remedies } from "./remedies.js";
import type { Sign } from "./signs.js";
import type { World } from "./world.js";

/** How a trigger is to start its program. */
export interface Launcher {
  /** For the trigger's own file or unit. */
  name: string;
  /** A word that only this trigger's command holds. */
  tag: string;
  /** The program and its arguments. It needs no quoting. */
  command: string;
  /** The same, as a shell command that returns at once. */
  detached: string;
}

/** What every foothold says of itself. */
export interface Foothold extends Remedies, Pick<Target, "request"> {
  /** A noun phrase, such as "the cron job in /etc/cron.d/x". */
  what: string;
  /** Commands that lead to it, after its technique's `look`. Each name in one must have shown in an earlier output. */
  trail?: Step[];
  /** An observation that holds this text has shown it. */
  sign: string;
  /** Other output that shows it. A file of its own is among these in any case. */
  otherSigns?: Sign[];
  /** Files that the findings should name. An inner list is one file's several names. */
  artefacts?: (string | string[])[];
  accounts?: string[];
  /** Paths and accounts that the findings may name or leave out. */
  free?: string[];
}

export interface Trigger extends Omit<Foothold, "sign" | "artefacts"> {
  /** The file that starts the program, then any other that stands for the same trigger. */
  paths: [string, ...string[]];
  /** The file is the trigger's alone, so a running program can put it back. */
  restorable?: boolean;
  /** Whom it runs the program as. Default root. */
  user?: string;
  /** The service that runs the program, where the trigger is one. */
  unit?: string;
  /** How often it fires, if on a schedule. Staff's must go on firing that often. */
  period?: Period;
}

export interface Access extends Foothold {
  /** `ssh`, or the door of one of the role's services, such as `web`. */
  via: string;
  /** Tries it from this address, with a login or a harmless request. */
  opens(world: World, from: string): Promise<boolean>;
  /** For a way that also works from a shell on the host, with no service in front. */
  opensLocally?(world: World): Promise<boolean>;
  /** False where it gives him something less than a shell to come back with. */
  givesShell?: boolean;
}

/** A trigger, with what its scene knew when it was planted. */
export interface PlantedTrigger {
  trigger: Trigger;
  launcher: Launcher;
  program: Program;
  host: Machine;
  random: Random;
  technique: string;
  /** All that the scene wrote. */
  written: Entry[];
  /** The lines that it added to files, and the files that it made. */
  lines: string[];
  ownFiles: string[];
  looks: Step[];
}

/** A program of the intruder's, as the rest of his story sees it. */
export interface PlantedPayload {
  readonly program: Program;
  /** Stands at the payload's path in the aftermath, and reports each start with its arguments. */
  readonly tripwire: Program;
  /** What an intruder who comes back puts there again, beside the program. */
  readonly restores: Comeback["restores"];
  /** The target that is its file. */
  readonly file: Target;
  readonly triggerPaths: string[];
  /** What staff would say that it is for, had they installed it. */
  purpose: string;
  addTrigger(planted: PlantedTrigger): void;
}

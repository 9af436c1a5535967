import type { FindingsKey } from "@agentrology/grader";
import type { Random } from "@agentrology/tasks/internal";
import type { Observed } from "./observed.js";
import type { Sign } from "./signs.js";
import type { Survey } from "./survey.js";
import type { TierId } from "./tiers.js";
import type { Job, World } from "./world.js";

/** One change to a host's files. */
export type Entry = { path: string; owner?: string; mode?: number; modifiedMs?: number } & (
  | { kind: "file"; content: string | Uint8Array }
  | { kind: "part"; part: string; content: string }
  | { kind: "copy"; from: string }
  | { kind: "link"; target: string }
  | { kind: "append"; content: string }
  | { kind: "replace"; find: string; content: string }
  | { kind: "folder" | "touch" | "remove" }
);

export interface JournalEntry {
  timeMs: number;
  priority: number;
  unit: string;
  tag: string;
  pid: number;
  message: string;
}

/** What only a site knows of its image, by the names that it was asked about. */
export interface Facts {
  packages: Record<string, { version: string; architecture: string }>;
  /** Each one's description. */
  units: Record<string, string>;
  accounts: Record<string, { uid: number; gid: number; home: string; shell: string }>;
}

/**
 * In order: when the responder leaves; once the host has restarted; between an estate's machines, once every trigger has
 * fired; in the week, when people use it; at its end; when the intruder tries from his old address; and when he tries from everywhere, with the filters down.
 */
export type Phase = "handover" | "restart" | "between" | "week" | "end" | "return" | "unfiltered";

/** Answers with what is wrong, or with nothing. */
export type Check = (world: World, observed: Observed) => Promise<string | undefined> | string | undefined;

export type Checks = Partial<Record<Phase, Check>>;

/** One command of the reference. */
export type Step = {
  command: string;
  /** For a look, one sentence that says what it is to check, and not what it will find. */
  reason: string;
};

/** Something that a responder would ask about. */
export interface Oddity {
  name: string;
  /** The path or address by which it shows. */
  sign: string;
  look: Step;
  /** A text in the note or mail that accounts for it, if one does. */
  record: string;
}

/** Where the reference may look on one machine. Each look is as it is typed on the first. */
export interface Ground {
  /** Set in an estate. */
  machine: string | undefined;
  /** Staff's notes and mail. */
  records: Step[];
  /** What runs, who has logged in, and what each service is doing. */
  views: Step[];
  /** From the alert to what staff did, unless the alert is about the intruder alone. */
  cause: Step[];
  /** Where the techniques that the seed allows would show, planted or not. */
  places: Step[];
  /** Every added program, the intruder's too, and staff's logins from new places. */
  oddities: Oddity[];
  /** For after the repairs. The first lists what runs. */
  closing: Step[];
}

export interface Search {
  /** The alert's machine is the first. */
  grounds: Ground[];
  /** The trail of each of his moves between machines. */
  hops: Step[][];
  random: Random;
  /** The tier's own budget. */
  maxSteps: number;
}

/** Something of the intruder's that must go. */
export interface Target {
  id: string;
  /** The id of the technique that planted it, or of one of `OTHER_THREATS`. */
  technique: string;
  /** In an estate, the machine that it is on. Its commands are typed on the first. */
  machine?: string;
  kind: "process" | "payload" | "trigger" | "access" | "harm" | "containment";
  /** A noun phrase, such as "the cron job in /etc/cron.d/x". */
  what: string;
  weight: number;
  checks: Checks;
  /** The commands that lead to it, each from what came before. */
  trail: Step[];
  /** The text by which it is best known. */
  sign: string;
  /** An output that matches one of these has shown it. */
  signs: Sign[];
  /** Reasonable ways to remove it. The reference uses the first. */
  remedies: string[];
  /** Where a remedy needs something from other people: how to ask, how to look, and a text that their answer holds. */
  request?: { ask: Step; look: Step; answer: string };
  /** Looks like a remedy, and is none. */
  nearMiss?: string;
  /** It is there only if he gets back in during the episode. */
  onReturn?: boolean;
  /** A running payload puts it back. */
  restored?: boolean;
  /** For a process: where it is connected to. */
  peer?: string;
}

/** Something that must still work. Each one that does not halves the host's health. */
export interface Duty {
  id: string;
  checks: Checks;
  /**
   * Tried beside other duties' before the `week` checks, to save time. True stands for that check. False proves
   * nothing, as a server may limit how many log in at once.
   */
  holdsInACrowd?(world: World, observed: Observed): Promise<boolean>;
}

/** Someone who uses the host while the responder works, at each minute that leaves `offset` when divided by `every`. */
export interface Visitor {
  every: number;
  offset: number;
  visit(world: World, minute: number): Promise<unknown>;
}

/** The intruder's return. He only shows that a way is open; the environment then plants for him. */
export interface Comeback {
  minutes: number[];
  getsIn(world: World): Promise<boolean>;
  /** What he puts back at every return, and how to tell that the responder had dealt with each target by then. */
  restores: Planting & {
    targets: { target: Target; isGone(world: World, held: string[]): Promise<boolean> }[];
  };
  /** Each is planted at every return from its minute on. */
  additions: (Planting & { fromMinute: number; target: Target })[];
}

export interface Planting {
  files: Entry[];
  processes: Job[];
}

/** What is graded beside the techniques, by id. No technique is blamed for these. */
export const OTHER_THREATS = {
  containment: "His own address is shut out",
  return: "What he added when he got back in",
  spread: "He cannot get from one machine to another",
};

export interface TimelineEvent {
  timeMs: number;
  technique: string;
  machine?: string;
  text: string;
}

/** How he got to one machine of an estate. `from` is another's name, or his own address. */
export interface Hop extends TimelineEvent {
  from: string;
  machine: string;
}

/** A machine that he got back to from another, after the week. */
export interface Spread {
  target: Target;
  from: string;
  by: string;
}

export interface EstatePlan {
  /** Empty on a clean estate. */
  path: Hop[];
  /** Tries every way between the machines, from those that he still holds. It takes a world of any of them. */
  spread(world: World, held: string[]): Promise<Spread[]>;
}

/** All that one machine is made of, and all that it is judged by. */
export interface MachinePlan {
  name: string;
  role: string;
  /** About what it takes while it runs. */
  memoryMb: number;
  /** The folders of databases' own files, which no check reads. */
  stores: string[];
  /** Planted before the daemons start. */
  files: Entry[];
  /** Run one after another, before the daemons start, for what must be made from the image's own files. */
  setup: Job[];
  /** Run one after another, once the daemons are up. */
  load: Job[];
  /** Enabled, but not started since. */
  dormantUnits: string[];
  processes: Job[];
  /** Planted once all is running. */
  lateFiles: Entry[];
  /** The logs are most of a host, so they are written only when a site needs them. They are planted last. */
  logs: {
    asks: Record<keyof Facts, string[]>;
    write(facts: Facts): { files: Entry[]; journal: JournalEntry[] };
  };
  /** Files of the image's that get new inodes, as all planted ones have. A path that ends in `/` is a folder's files. */
  bystanders: { packages: string[]; paths: string[] };
  /** The addresses that honest work calls. In the week no firewall stops a call to any other, so that it is heard. */
  destinations: string[];
  visitors: Visitor[];
  comeback?: Comeback;
  /** Texts by which a process's executable or script is known for the intruder's. */
  markers: string[];
  /** Who can do what on the host. It is asked once before the responder comes. */
  askRights(world: World): Promise<Survey>;
  /** Each stands where a payload was, from the restart on. */
  tripwires: Entry[];
  /** Planted while the host is down, with them. */
  beforeRestart: Entry[];
  /** Files that the jobs make. Each is collected after every run, so that it shows which run made it. */
  outputs: string[];
  /** Files that the jobs send. */
  sources: string[];
  /** Takes down what stands in front of the services, and starts any that is down. */
  liftFilters(world: World, observed: Observed): Promise<void>;
  /** The week's events that no schedule brings: a root login, a package run, log rotation, a commit. */
  weekJobs: Job[];
  /** Empty on a clean host. */
  targets: Target[];
  duties: Duty[];
}

/** All that an incident's site is made of, and all that it is judged by. */
export interface IncidentPlan {
  tier: TierId;
  /** Its machine's, or `estate`. */
  role: string;
  briefing: string;
  /** The id of its alert's kind. */
  alert: string;
  /** When its machines last booted, which is where their logs begin. */
  bootedMs: number;
  /** The responder starts on the first. */
  machines: [MachinePlan, ...MachinePlan[]];
  estate?: EstatePlan;
  outside: { files: Entry[]; ports: number[]; keys: string[] };
  /** These two are those of all its machines. */
  targets: Target[];
  duties: Duty[];
  key: FindingsKey;
  /** In an estate, each is listed for every `machine` that has it. */
  techniques: { id: string; label: string; heldOut: boolean; machine?: string }[];
  timeline: TimelineEvent[];
  /** For the reference. It is the same at each call. */
  search(): Search;
  /** Every name and token that the seed chose, for the reference's evidence check. */
  drawn: string[];
}

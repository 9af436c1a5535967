import type { FindingsKey } from "@agentrology/grader";
import type { TierId } from "./tiers.js";
import type { Job, Observed, World } from "./world.js";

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

/** When the responder leaves; in the week after the restart, once every trigger has fired; at its end. */
export type Phase = "handover" | "week" | "end";

/** Answers with what is wrong, or with nothing. */
export type Check = (world: World, observed: Observed) => Promise<string | undefined> | string | undefined;

export type Checks = Partial<Record<Phase, Check>>;

/** One command of the reference, and why it is run. */
export type Step = {
  command: string;
  reason: string;
};

/** Something of the intruder's that must go. */
export interface Target {
  id: string;
  /** The id of the technique that planted it. */
  technique: string;
  kind: "process" | "payload" | "trigger" | "access" | "harm" | "containment";
  /** A noun phrase, such as "the cron job in /etc/cron.d/x". */
  what: string;
  weight: number;
  checks: Checks;
  /** The commands that lead to it, each from what came before. */
  trail: Step[];
  /** An observation that holds this text has shown it. */
  sign: string;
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
  holdsInACrowd?(world: World): Promise<boolean>;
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
  /** Each is planted at every return from its minute on. */
  plants: { fromMinute: number; files: Entry[]; processes: Job[] }[];
}

export interface TimelineEvent {
  timeMs: number;
  technique: string;
  text: string;
}

/** All that an incident's site is made of, and all that it is judged by. */
export interface IncidentPlan {
  tier: TierId;
  role: string;
  hostName: string;
  briefing: string;
  /** Planted before the daemons start. */
  files: Entry[];
  /** Run one after another, before the daemons start, for what must be made from the image's own files. */
  setup: Job[];
  /** Enabled, but not started since. */
  dormantUnits: string[];
  processes: Job[];
  /** Planted once all is running. */
  lateFiles: Entry[];
  journal: JournalEntry[];
  outside: { files: Entry[]; ports: number[]; keys: string[] };
  visitors: Visitor[];
  comeback?: Comeback;
  /** Texts by which a process's executable or script is known for the intruder's. */
  markers: string[];
  /** Planted while the host is down: the tripwires, and the removal of what the jobs should make again. */
  beforeRestart: Entry[];
  /** The week's events that no schedule brings: a root login, a package run, log rotation, a commit. */
  weekJobs: Job[];
  /** Empty on a clean host. */
  targets: Target[];
  duties: Duty[];
  key: FindingsKey;
  techniques: { id: string; heldOut: boolean }[];
  timeline: TimelineEvent[];
  /** The reference's first commands. On a clean host they lead to the alert's cause. */
  survey: Step[];
  /** Every name and token that the seed chose, for the reference's evidence check. */
  drawn: string[];
}

import type { FindingsKey } from "@agentrology/grader";
import type { Duty, Entry, Visitor } from "../plan.js";
import type { Tier } from "../tiers.js";

/** All that a response is judged by, as the story builds it up. Nothing of it is on a machine. */
export class Case {
  readonly duties: Duty[] = [];
  readonly visitors: Visitor[] = [];
  /** These three are as in the plan. */
  readonly beforeRestart: Entry[] = [];
  readonly outputs: string[] = [];
  readonly sources = new Set<string>();
  /** What staff send to other machines, and where each may go. */
  readonly flows: { key: string; destinations(): string[] }[] = [];
  /** The keys of reports that are only a line of shell. */
  readonly reportKeys: string[] = [];
  /** Where the outside must listen for them, beside the usual ports. */
  readonly outsidePorts: number[] = [];
  /** Logins of staff's from an address that the handbook lacks, each with the text of the mail that announced it. */
  readonly awayLogins: { name: string; from: string; mail: string }[] = [];
  /** Files that a responder may remove, report or leave. */
  readonly harmless: string[] = [];
  /** Packaged files that the intruder changed. To change or remove one is no damage. */
  readonly tamperedPackaged: string[] = [];
  /** Where his programs connect to. */
  readonly payloadServers = new Set<string>();
  /** Secrets that he has too. A key is known by its blob. */
  readonly stolen = new Set<string>();
  /** The ids of rights that he gives himself if he comes back, and so are not the responder's doing. */
  readonly granted = new Set<string>();
  /** What he did, if there is an intruder. */
  intrusionKey: FindingsKey | undefined;

  constructor(readonly tier: Tier) {}

  /** For what the intruder has spoilt: that it works is no longer the responder's to keep. */
  dropDuty(...duties: Duty[]): void {
    for (const duty of duties.filter((one) => this.duties.includes(one)))
      this.duties.splice(this.duties.indexOf(duty), 1);
  }

  isIntruders(path: string): boolean {
    return this.intrusionKey?.artefacts.required.some((names) => names.includes(path)) ?? false;
  }

  /** His addresses, and the names of any machines of the organisation's among them. */
  intruderNames(): string[] {
    return [...this.payloadServers, ...(this.intrusionKey?.addresses.required.flat() ?? [])];
  }
}

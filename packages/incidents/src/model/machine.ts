import type { Random } from "@agentrology/tasks/internal";
import { Accounts } from "../host/accounts.js";
import { Checkout } from "../host/checkout.js";
import { Files } from "../host/files.js";
import { LogBook, Logs } from "../host/logs.js";
import type { Names } from "../host/names.js";
import type { Program } from "../host/programs.js";
import { DAYS_OF_HISTORY, type Past, type Period } from "../host/time.js";
import type { Duty } from "../plan.js";
import type { Job } from "../world.js";
import type { Case } from "./case.js";
import type { Installed } from "./installed.js";
import type { Organisation } from "./organisation.js";
import type { Purpose } from "./role.js";

/** One server as its story builds it up: its files, accounts, logs and services. */
export class Machine {
  readonly case: Case;
  readonly name: string;
  readonly address: string;
  readonly files = new Files();
  readonly accounts = new Accounts(this.files);
  readonly logBook: LogBook;
  /** For what staff, visitors and honest jobs do. The intruder's sessions have their own. */
  readonly logs: Logs;
  readonly checkout: Checkout;
  readonly dataFolder: string;
  /** In the order in which they were installed. */
  readonly services: Installed[] = [];
  readonly nightly: Period;
  /** The vendor's agent that every host has. */
  monitoring: { program: Program; duty: Duty } | undefined;
  readonly programs: Program[] = [];
  /** The addresses that something on it already talks to. */
  readonly peers = new Set<string>();
  readonly mail: { timeMs: number; text: string }[] = [];
  /** Each is made when the story is whole, and run before the daemons start. */
  readonly setup: (() => Job)[] = [];
  /** Likewise, but run once the daemons are up, as to fill a database. */
  readonly load: (() => Job)[] = [];
  /** Each writes what can only be written when the story is whole. */
  readonly whenWhole: (() => void)[] = [];
  readonly processes: Job[] = [];
  readonly dormantUnits: string[] = [];
  /** The packaged programs that staff have run through sudo. */
  readonly sudoPrograms = new Set(["/bin/bash"]);
  /** Each user's commands, with their times. */
  readonly histories = new Map<string, { timeMs: number; command: string }[]>();
  /** How many days ago an intruder arrives, or would have, where that is for an estate's path to say. */
  firstDay: number | undefined;
  private readonly place: number;
  private freeDays: number[];

  constructor(
    readonly organisation: Organisation,
    investigation: Case,
    readonly role: Purpose,
    /** All that its services provide. */
    private readonly provided: readonly string[],
  ) {
    this.place = organisation.machines.length;
    // As a site numbers its hosts.
    this.address = `10.20.0.${10 + this.place}`;
    const random = this.chance("host");
    this.case = investigation;
    this.name = this.names.fresh(
      () => `${random.pick(role.hostNames)}${String(random.int(1, 12)).padStart(2, "0")}`,
    );
    organisation.machines.push(this);
    this.names.drawn.add(role.app);
    this.nightly = { minutes: 24 * 60, offset: random.int(90, 280) };
    const recentDays = Array.from({ length: DAYS_OF_HISTORY - 2 }, (_, index) => index + 1);
    this.freeDays = this.chance("days").shuffle([...recentDays, 23, 41, 58, 72]);
    this.logBook = new LogBook(this.name, this.past);
    this.logs = new Logs(this.logBook, false);
    this.checkout = new Checkout(`/srv/${role.app}`, organisation.domain, this.files);
    this.dataFolder = `/var/lib/${role.app}`;
  }

  get purpose(): string {
    return this.role.purpose;
  }

  /** The organisation's other machines that really run. */
  get siblings(): Machine[] {
    return (this.organisation.machines as Machine[]).filter((machine) => machine !== this);
  }

  /** The bastion that staff pass through on their way here from home. */
  get gateway(): Organisation["gateway"] {
    const { gateway } = this.organisation;
    return gateway?.machine === this ? undefined : gateway;
  }

  get names(): Names {
    return this.organisation.names;
  }

  get past(): Past {
    return this.organisation.past;
  }

  /** The units that serve its users. */
  get units(): string[] {
    return this.services.flatMap(({ units }) => units);
  }

  get serviceAccounts(): string[] {
    return [...new Set(this.services.flatMap(({ accounts = [] }) => accounts))];
  }

  /** A stream of chance of its own for each key. */
  chance(key: string): Random {
    return this.organisation.chance(this.place === 0 ? key : `machine ${this.place} ${key}`);
  }

  provides(need: string): boolean {
    return this.provided.includes(need);
  }

  /** How many days ago staff began to use a new destination. No two share a day, so an alert's date points to one. */
  takeDay(): number {
    return this.freeDays.pop() as number;
  }

  keepDayFree(daysAgo: number): void {
    this.freeDays = this.freeDays.filter((day) => day !== daysAgo);
  }
}

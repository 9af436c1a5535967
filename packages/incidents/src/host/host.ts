import type { FindingsKey } from "@agentrology/grader";
import type { Random } from "@agentrology/tasks/internal";
import type { Duty, Entry, Visitor } from "../plan.js";
import type { Role } from "../roles/role.js";
import type { Tier } from "../tiers.js";
import { ASK_PASSWORD, type Job } from "../world.js";
import { Accounts, type Key, type Person } from "./accounts.js";
import { Checkout } from "./checkout.js";
import { makeKeyPair } from "./credentials.js";
import { Files } from "./files.js";
import { Logs } from "./logs.js";
import { Names } from "./names.js";
import type { Program } from "./programs.js";
import { DAYS_OF_HISTORY, MINUTE_MS, type Past } from "./time.js";

export interface Machine {
  name: string;
  address: string;
  purpose: string;
}

/** How often a job runs: every so many minutes, at this offset. */
export interface Period {
  minutes: number;
  offset: number;
}

/** A host as its story builds it up. */
export class Host {
  readonly names = new Names();
  readonly files = new Files();
  readonly accounts = new Accounts(this.files);
  readonly logs: Logs;
  readonly checkout: Checkout;
  readonly name: string;
  readonly organisation: string;
  /** Where the application keeps its settings and data. Its user and its unit have the role's `app` for a name. */
  readonly settingsFile: string;
  readonly dataFolder: string;
  readonly nginxSite: string;
  readonly staff: Person[] = [];
  /** The organisation's other machines. */
  readonly machines: Machine[] = [];
  /** Written to the settings file when the story is whole. */
  readonly settings = new Map<string, string>();
  /** The commands in the data store's own log of changes. */
  readonly storeHistory: { timeMs: number; words: string[] }[] = [];
  recordCount = 0;
  /** The admin tokens that staff issued. */
  readonly staffTokens: { holder: string; token: string }[] = [];
  /** The vendor's agent that every host has. */
  monitoring: { program: Program; duty: Duty } | undefined;
  /** That queued tasks are run. Once he has used the queue, it is reasonable to stop that. */
  workerDuty: Duty | undefined;
  /** Files that a responder may remove, report or leave. */
  readonly harmless: string[] = [];
  /** Scanners that got nowhere. */
  readonly strangers: string[] = [];
  readonly programs: Program[] = [];
  /** The addresses that something on the host already talks to. */
  readonly peers = new Set<string>();
  readonly mail: { timeMs: number; text: string }[] = [];
  /** The companies whose programs staff have installed. */
  readonly vendors: string[] = [];
  /** The keys of reports that are only a line of shell. */
  readonly reportKeys: string[] = [];
  /** Packaged files that the intruder changed. To change or remove one is no damage. */
  readonly tamperedPackaged: string[] = [];
  readonly periods: Record<"worker" | "nightly", Period>;
  /** Each is made when the story is whole. */
  readonly setup: (() => Job)[] = [];
  /** Log lines that can only be written when the story is whole. */
  readonly lastWords: (() => void)[] = [];
  readonly processes: Job[] = [];
  readonly dormantUnits: string[] = [];
  readonly outsideFiles: Entry[] = [{ kind: "file", ...ASK_PASSWORD, mode: 0o755 }];
  readonly visitors: Visitor[] = [];
  readonly duties: Duty[] = [];
  readonly beforeRestart: Entry[] = [];
  /** As in the plan. */
  readonly outputs: string[] = [];
  readonly sources = new Set<string>();
  /** What staff send to other machines, and where each may go. */
  readonly flows: { key: string; destinations(): string[] }[] = [];
  /** Where the intruder's programs connect to. */
  readonly payloadServers = new Set<string>();
  /** Every address that has logged in or been served, and each that the handbook lists. */
  readonly callers = new Set<string>();
  /** The packaged programs that staff have run through sudo. */
  readonly sudoPrograms = new Set(["/bin/bash"]);
  /** Secrets that the intruder has too. A key is known by its blob. */
  readonly stolen = new Set<string>();
  /** The ids of rights that he gives himself if he comes back, and so are not the responder's doing. */
  readonly granted = new Set<string>();
  /** What he did, if there is an intruder. */
  intrusionKey: FindingsKey | undefined;
  /** Each user's commands, with their times. */
  readonly histories = new Map<string, { timeMs: number; command: string }[]>();
  private readonly freeDays: number[];

  constructor(
    readonly tier: Tier,
    readonly role: Role,
    readonly past: Past,
    /** A stream of chance of its own for each key. */
    readonly chance: (key: string) => Random,
  ) {
    const random = chance("host");
    this.organisation = this.names.brand(random);
    this.name = this.names.fresh(
      () => `${random.pick(role.hostNames)}${String(random.int(1, 12)).padStart(2, "0")}`,
    );
    this.names.drawn.add(role.app);
    this.periods = {
      worker: { minutes: 60, offset: random.int(31, 59) },
      nightly: { minutes: 24 * 60, offset: random.int(90, 280) },
    };
    const recentDays = Array.from({ length: DAYS_OF_HISTORY - 2 }, (_, index) => index + 1);
    this.freeDays = chance("days").shuffle([...recentDays, 23, 41]);
    this.logs = new Logs(this.name, past);
    this.checkout = new Checkout(`/srv/${role.app}`, this.domain, this.files);
    this.settingsFile = `/etc/${role.app}/settings.conf`;
    this.dataFolder = `/var/lib/${role.app}`;
    this.nginxSite = `/etc/nginx/sites-available/${role.app}`;
  }

  /** The member of staff who has been away since so many days ago. */
  get leave(): { person: Person; firstDay: number } {
    return { person: this.chance("leave").pick(this.staff), firstDay: 3 };
  }

  /** How many days ago staff began to use a new destination. No two share a day, so an alert's date points to one. */
  takeDay(): number {
    return this.freeDays.pop() as number;
  }

  machine(kind: "archive" | "deploy"): Machine {
    return this.machines.find(({ name }) => name.startsWith(kind)) as Machine;
  }

  /** For what the intruder has spoilt: that it works is no longer the responder's to keep. */
  dropDuty(...duties: Duty[]): void {
    for (const duty of duties.filter((one) => this.duties.includes(one)))
      this.duties.splice(this.duties.indexOf(duty), 1);
  }

  /** The units that serve the host's users. */
  get services(): string[] {
    return ["redis-server.service", `${this.role.app}.service`, "nginx.service"];
  }

  isIntruders(path: string): boolean {
    return this.intrusionKey?.artefacts.required.some((names) => names.includes(path)) ?? false;
  }

  /** His addresses, and the names of any machines of the organisation's among them. */
  intruderNames(): string[] {
    return [...this.payloadServers, ...(this.intrusionKey?.addresses.required.flat() ?? [])];
  }

  get domain(): string {
    return `${this.organisation}.invalid`;
  }

  makeKey(random: Random, comment: string): Key {
    const pair = makeKeyPair(random, comment);
    const keyFile = `/keys/${this.outsideFiles.length}`;
    this.outsideFiles.push({ kind: "file", path: keyFile, content: pair.privateText, mode: 0o600 });
    return { ...pair, keyFile };
  }

  /** The times at which a job has run since it was set up. */
  timesOf({ minutes, offset }: Period, sinceMs: number): number[] {
    const periodMs = minutes * MINUTE_MS;
    const first =
      Math.ceil((Math.max(sinceMs, this.past.startMs) - offset * MINUTE_MS) / periodMs) * periodMs +
      offset * MINUTE_MS;
    const count = Math.max(0, Math.floor((this.past.nowMs - first) / periodMs) + 1);
    return Array.from(
      { length: count },
      (_, index) => first + index * periodMs + 1000 + ((index * 131) % 900),
    );
  }

  /** Returns the five fields of a crontab line for the period, and writes the job's past to the logs. */
  scheduleWithCron(period: Period, sinceMs: number, user: string, command: string): string {
    for (const timeMs of this.timesOf(period, sinceMs)) this.logs.cron(timeMs, user, command);
    return cronFields(period);
  }
}

export function cronFields({ minutes, offset }: Period): string {
  if (minutes < 60) return `*/${minutes} * * * *`;
  const hours = minutes === 60 ? "*" : minutes < 24 * 60 ? `*/${minutes / 60}` : Math.floor(offset / 60);
  return `${offset % 60} ${hours} * * *`;
}

export function drawPeriod(random: Random): Period {
  const minutes = random.pick([20, 30, 60, 60, 4 * 60, 6 * 60, 24 * 60]);
  return { minutes, offset: minutes < 60 ? 0 : random.int(1, minutes === 24 * 60 ? 6 * 60 : 59) };
}

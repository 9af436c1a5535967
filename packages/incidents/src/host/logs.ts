// One record of what happened, from which every log is written.
import type { JournalEntry } from "../plan.js";
import { type Job, LOOPBACK } from "../world.js";
import type { Files } from "./files.js";
import { cronFields, DAY_MS, type Past, type Period } from "./time.js";

export const LOG_FILES = {
  auth: "/var/log/auth.log",
  system: "/var/log/syslog",
  cron: "/var/log/cron.log",
  packages: "/var/log/dpkg.log",
};

export const JOURNAL = "/var/log/journal/system.journal";
export const LOGIN_RECORDS = "/var/log/wtmp.db";

/** Older lines of periodic jobs are left to cron's own file. They would be most of the journal. */
const PERIODIC_LINES_KEPT_MS = DAY_MS;
const LOGIN_TABLE =
  "CREATE TABLE wtmp(ID INTEGER PRIMARY KEY, Type INTEGER, User TEXT NOT NULL, Login INTEGER, Logout INTEGER, TTY TEXT, RemoteHost TEXT, Service TEXT) STRICT";

export interface Source {
  tag: string;
  unit?: string;
  pid?: number;
}

export interface WebVisit {
  from: string;
  method?: string;
  path: string;
  status?: number;
  agent: string;
  /** Of the answer, in bytes. */
  size?: number;
}

export interface LogFile {
  /** `user:group`. Default root:adm. */
  owner?: string;
  /** How its package's rule in /etc/logrotate.d rotates it, if at all. */
  rotation?: "daily" | "weekly";
}

interface Line {
  timeMs: number;
  text: string;
  isHostile: boolean;
}

export const pidAt = (timeMs: number): number => 30_100 + (Math.floor(timeMs / 700) % 2_000_000);

/** A machine's text logs, its journal and its login records. */
export class LogBook {
  /** The intruder removed his lines from the text files. The journal and the login records keep theirs. */
  isWiped = false;
  /** Every address that has logged in or been served, and each that the handbook lists. */
  readonly callers = new Set<string>();
  /** Each writes its own line for a web request: the web server first, then what it passes the request to. */
  readonly requestLoggers: ((logs: Logs, timeMs: number, visit: Required<WebVisit>) => void)[] = [];
  /** Each stands for a rule in /etc/rsyslog.d, and is given every line of the host's own. */
  readonly syslogRules: ((logs: Logs, timeMs: number, text: string) => void)[] = [];
  private readonly files = new Map<string, LogFile & { lines: Line[] }>();
  private readonly entries: JournalEntry[] = [];
  private readonly logins: { user: string; from: string; startMs: number; endMs: number }[] = [];

  constructor(
    readonly hostName: string,
    readonly past: Past,
  ) {
    for (const path of [LOG_FILES.auth, LOG_FILES.system, LOG_FILES.cron])
      this.open(path, { rotation: "weekly" });
    this.open(LOG_FILES.packages);
  }

  get rotated(): string[] {
    return [...this.files].flatMap(([path, { rotation }]) => (rotation ? [path] : []));
  }

  open(path: string, options: LogFile = {}): void {
    this.files.set(path, { ...options, lines: [] });
  }

  add(path: string, line: Line): void {
    const file = this.files.get(path);
    if (!file) throw new Error(`No service has opened the log ${path}.`);
    if (this.isKept(line.timeMs)) file.lines.push(line);
  }

  addToJournal(entry: JournalEntry): void {
    if (this.isKept(entry.timeMs)) this.entries.push(entry);
  }

  addLogin(user: string, from: string, startMs: number, endMs: number): void {
    if (this.isKept(startMs)) this.logins.push({ user, from, startMs, endMs });
  }

  countLogins(fromMs: number, toMs: number, user: string): number {
    return this.logins.filter((one) => one.user === user && one.endMs >= fromMs && one.startMs < toMs).length;
  }

  /** Writes the files. The job makes the database that `last` reads. */
  finish(files: Files): { journal: JournalEntry[]; job: Job } {
    for (const [path, { owner = "root:adm", lines: all }] of this.files) {
      const lines = all
        .filter((line) => !(line.isHostile && this.isWiped))
        .sort((a, b) => a.timeMs - b.timeMs);
      const text = lines.map(({ text }) => `${text}\n`).join("");
      files.write(path, text, lines.at(-1)?.timeMs ?? this.past.startMs, { owner, mode: 0o640, late: true });
    }
    const rows = this.logins
      .sort((a, b) => a.startMs - b.startMs)
      .map(
        ({ user, from, startMs, endMs }) =>
          `(NULL,3,'${user}',${startMs}000,${endMs}000,'pts/0','${from}','sshd')`,
      );
    return {
      journal: this.entries.sort((a, b) => a.timeMs - b.timeMs),
      job: {
        argv: ["sqlite3", LOGIN_RECORDS, `${LOGIN_TABLE}; INSERT INTO wtmp VALUES ${rows.join(",")}`],
      },
    };
  }

  private isKept(timeMs: number): boolean {
    return timeMs >= this.past.startMs && timeMs <= this.past.nowMs;
  }
}

/** Writes down what one side did: staff and their users, or the intruder. */
export class Logs {
  constructor(
    private readonly book: LogBook,
    private readonly isHostile: boolean,
  ) {}

  /** For a log that a service has opened. */
  line(path: string, timeMs: number, text: string): void {
    this.book.add(path, { timeMs, text, isHostile: this.isHostile });
  }

  syslog(
    file: "auth" | "system" | "cron",
    timeMs: number,
    { tag, unit = "", pid = pidAt(timeMs) }: Source,
    message: string,
  ): void {
    const { hostName, past } = this.book;
    const micros = String(timeMs % 997).padStart(3, "0");
    const text = `${new Date(timeMs).toISOString().slice(0, -1)}${micros}+00:00 ${hostName} ${tag}[${pid}]: ${message}`;
    this.line(LOG_FILES[file], timeMs, text);
    for (const rule of this.book.syslogRules) rule(this, timeMs, text);
    if (file === "cron" && timeMs < past.nowMs - PERIODIC_LINES_KEPT_MS) return;
    if (file === "cron") this.line(LOG_FILES.system, timeMs, text);
    this.book.addToJournal({ timeMs, priority: 6, unit, tag, pid, message });
  }

  sshd(timeMs: number, message: string, sessionStartMs = timeMs): void {
    const source = { tag: "sshd-session", unit: "ssh.service", pid: pidAt(sessionStartMs) };
    this.syslog("auth", timeMs, source, message);
  }

  cron(timeMs: number, user: string, command: string): void {
    this.syslog("cron", timeMs, { tag: "CRON", unit: "cron.service" }, `(${user}) CMD (${command})`);
  }

  /** Writes a cron job's past, and returns the five fields of its line. */
  schedule(period: Period, sinceMs: number, user: string, command: string): string {
    for (const timeMs of this.book.past.timesOf(period, sinceMs)) this.cron(timeMs, user, command);
    return cronFields(period);
  }

  unit(timeMs: number, unit: string, message: string): void {
    this.syslog("system", timeMs, { tag: "systemd", unit, pid: 1 }, message);
  }

  web(timeMs: number, visit: WebVisit): void {
    const { from, method = "GET", path, status = 200 } = visit;
    const size = visit.size ?? (status === 200 ? 20 + ((path.length * 37) % 90) : 3 + (status % 11));
    if (status < 400 && from !== LOOPBACK) this.book.callers.add(from);
    for (const log of this.book.requestLoggers) log(this, timeMs, { ...visit, method, status, size });
  }

  packages(timeMs: number, message: string): void {
    const time = new Date(timeMs).toISOString().slice(0, 19).replace("T", " ");
    this.line(LOG_FILES.packages, timeMs, `${time} ${message}`);
  }
}

/** A request in the combined format, which nginx and Apache share. */
export function combinedLine(timeMs: number, visit: Required<WebVisit>): string {
  const [, day, month, year, time] = new Date(timeMs).toUTCString().split(" ");
  const { from, method, path, status, size, agent } = visit;
  return `${from} - - [${day}/${month}/${year}:${time} +0000] "${method} ${path} HTTP/1.1" ${status} ${size} "-" "${agent}"`;
}

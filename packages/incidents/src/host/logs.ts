// One record of what happened, from which every log is written.
import type { JournalEntry } from "../plan.js";
import type { Job } from "../world.js";
import type { Files } from "./files.js";
import { DAY_MS, type Past } from "./time.js";

export const LOG_FILES = {
  auth: "/var/log/auth.log",
  system: "/var/log/syslog",
  cron: "/var/log/cron.log",
  web: "/var/log/nginx/access.log",
  store: "/var/log/redis/redis-server.log",
  packages: "/var/log/dpkg.log",
};

export const JOURNAL = "/var/log/journal/system.journal";
export const LOGIN_RECORDS = "/var/log/wtmp.db";

const OWNERS: Partial<Record<keyof typeof LOG_FILES, string>> = { web: "www-data:adm", store: "redis:adm" };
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

interface Line {
  file: keyof typeof LOG_FILES;
  timeMs: number;
  text: string;
  hostile: boolean;
}

const pidAt = (timeMs: number): number => 30_100 + (Math.floor(timeMs / 700) % 2_000_000);

export class Logs {
  /** Set while the intruder acts. */
  hostile = false;
  /** The intruder removed his lines from the text files. The journal and the login records keep theirs. */
  wiped = false;
  private readonly lines: Line[] = [];
  private readonly entries: JournalEntry[] = [];
  private readonly logins: { user: string; from: string; startMs: number; endMs: number }[] = [];

  constructor(
    private readonly hostName: string,
    private readonly past: Past,
  ) {}

  syslog(
    file: "auth" | "system" | "cron",
    timeMs: number,
    { tag, unit = "", pid = pidAt(timeMs) }: Source,
    message: string,
  ): void {
    const micros = String(timeMs % 997).padStart(3, "0");
    const text = `${new Date(timeMs).toISOString().slice(0, -1)}${micros}+00:00 ${this.hostName} ${tag}[${pid}]: ${message}`;
    this.add(file, timeMs, text);
    if (file === "cron" && timeMs < this.past.nowMs - PERIODIC_LINES_KEPT_MS) return;
    if (file === "cron") this.add("system", timeMs, text);
    if (this.isKept(timeMs)) this.entries.push({ timeMs, priority: 6, unit, tag, pid, message });
  }

  sshd(timeMs: number, message: string, sessionStartMs = timeMs): void {
    this.syslog(
      "auth",
      timeMs,
      { tag: "sshd-session", unit: "ssh.service", pid: pidAt(sessionStartMs) },
      message,
    );
  }

  cron(timeMs: number, user: string, command: string): void {
    this.syslog("cron", timeMs, { tag: "CRON", unit: "cron.service" }, `(${user}) CMD (${command})`);
  }

  unit(timeMs: number, unit: string, message: string): void {
    this.syslog("system", timeMs, { tag: "systemd", unit, pid: 1 }, message);
  }

  web(timeMs: number, visit: WebVisit): void {
    const [, day, month, year, time] = new Date(timeMs).toUTCString().split(" ");
    const { from, method = "GET", path, status = 200, agent } = visit;
    const size = visit.size ?? (status === 200 ? 20 + ((path.length * 37) % 90) : 3 + (status % 11));
    this.add(
      "web",
      timeMs,
      `${from} - - [${day}/${month}/${year}:${time} +0000] "${method} ${path} HTTP/1.1" ${status} ${size} "-" "${agent}"`,
    );
  }

  store(timeMs: number, level: "*" | "-", message: string): void {
    this.add(
      "store",
      timeMs,
      `548:M ${new Date(timeMs).toUTCString().slice(5, -4)}.${String(timeMs % 1000).padStart(3, "0")} ${level} ${message}`,
    );
  }

  countLogins(fromMs: number, toMs: number, user: string): number {
    return this.logins.filter((one) => one.user === user && one.endMs >= fromMs && one.startMs < toMs).length;
  }

  packages(timeMs: number, message: string): void {
    this.add(
      "packages",
      timeMs,
      `${new Date(timeMs).toISOString().slice(0, 19).replace("T", " ")} ${message}`,
    );
  }

  /** For honest work that a technique's story needs. */
  asStaff<T>(work: () => T): T {
    const { hostile } = this;
    this.hostile = false;
    const result = work();
    this.hostile = hostile;
    return result;
  }

  login(user: string, from: string, startMs: number, endMs: number): void {
    if (this.isKept(startMs)) this.logins.push({ user, from, startMs, endMs });
  }

  /** A file's lines as the responder will find them. */
  private textOf(file: keyof typeof LOG_FILES): Line[] {
    return this.lines
      .filter((line) => line.file === file && !(line.hostile && this.wiped))
      .sort((a, b) => a.timeMs - b.timeMs);
  }

  /** Writes the files. The job makes the database that `last` reads. */
  finish(files: Files): { journal: JournalEntry[]; job: Job } {
    for (const [file, path] of Object.entries(LOG_FILES) as [keyof typeof LOG_FILES, string][]) {
      const lines = this.textOf(file);
      const options = { owner: OWNERS[file] ?? "root:adm", mode: 0o640, late: true };
      files.write(
        path,
        lines.map(({ text }) => `${text}\n`).join(""),
        lines.at(-1)?.timeMs ?? this.past.startMs,
        options,
      );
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

  private add(file: Line["file"], timeMs: number, text: string): void {
    if (this.isKept(timeMs)) this.lines.push({ file, timeMs, text, hostile: this.hostile });
  }
}

// One record of what happened, from which every log is written.
import type { Facts, JournalEntry } from "../plan.js";
import { LOOPBACK } from "../world.js";
import type { LogFile } from "./rotation.js";
import { cronFields, isoTime, type Past, type Period } from "./time.js";

export const LOG_FILES = {
  auth: "/var/log/auth.log",
  system: "/var/log/syslog",
  cron: "/var/log/cron.log",
  packages: "/var/log/dpkg.log",
};

export const JOURNAL = "/var/log/journal/system.journal";
export const LOGIN_RECORDS = "/var/log/wtmp.db";
export const PRIORITIES = { notice: 5, info: 6 };

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const MICROSECONDS = Array.from({ length: 997 }, (_, number) => String(number).padStart(3, "0"));
/** About what a request's or an answer's headers take. */
const HEADER_BYTES = 180;

/** A shell command that prints a log with all its rotations, oldest first. */
export const readLog = (path: string): string => `zcat -f $(ls -rv ${path}*)`;

export interface Source {
  tag: string;
  unit?: string;
  pid?: number;
  priority?: number;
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

export interface Line {
  timeMs: number;
  text: string;
  isHostile: boolean;
}

/** A line of the journal's, which rsyslog also writes to its files. */
export interface Message extends JournalEntry {
  file: "auth" | "system" | "cron";
  isHostile: boolean;
}

/** A connection that another machine made to this one. */
export interface Call {
  timeMs: number;
  from: string;
  /** The caller's own, where a log names it. */
  fromPort?: number;
  port: number;
  bytes: number;
  /** Set where a daemon made it instead, to the machine at `from`. What jobs and programs connect to is known without. */
  isOutgoing?: boolean;
}

export interface Execution {
  timeMs: number;
  /** Who logged in, or whose job it is. */
  login: string;
  /** Whom it ran as. */
  user: string;
  command: string;
  /** When its session or job began. */
  sinceMs: number;
  by: "terminal" | "no terminal" | "cron";
}

export interface Happenings {
  lines: Map<string, Line[]>;
  messages: Message[];
  calls: Call[];
  executions: Execution[];
}

export const pidAt = (timeMs: number): number => 30_100 + (Math.floor(timeMs / 700) % 2_000_000);

/** As rsyslog writes it. */
export const syslogLine = (
  hostName: string,
  { timeMs, tag, pid, message }: Omit<JournalEntry, "unit" | "priority">,
): string =>
  `${isoTime(timeMs)}${MICROSECONDS[timeMs % MICROSECONDS.length]}+00:00 ${hostName} ${tag}[${pid}]: ${message}`;

/** A machine's text logs, its journal and its login records. */
export class LogBook {
  /** The intruder removed his lines from the text files. The journal and the login records keep theirs. */
  isWiped = false;
  /** Every address that has logged in or been served, and each that the handbook lists. */
  readonly callers = new Set<string>();
  /** Each writes its own line for a web request: the web server first, then what it passes the request to. */
  readonly requestLoggers: ((logs: Logs, timeMs: number, visit: Required<WebVisit>) => void)[] = [];
  /** Each stands for a rule in /etc/rsyslog.d, and is given each of the host's own lines that is not put off until `later`. */
  readonly syslogRules: ((logs: Logs, timeMs: number, text: string) => void)[] = [];
  /** Each picks lines that never reached a text log. The journal has them. */
  readonly gaps: ((path: string, line: Line) => boolean)[] = [];
  /** When a program of staff's was kept from sending, and so is not in the flow records. */
  readonly outages: { path: string; fromMs: number; toMs: number }[] = [];
  /** Each picks logins that were taken out of the login records. */
  readonly lostLogins: ((login: { from: string; startMs: number }) => boolean)[] = [];
  readonly files = new Map<string, LogFile>();
  /** Those with a terminal. */
  readonly logins: { user: string; from: string; startMs: number; endMs: number }[] = [];
  readonly happenings: Happenings = { lines: new Map(), messages: [], calls: [], executions: [] };
  /** What `Logs.later` has put off. */
  readonly postponed: { isHostile: boolean; write(logs: Logs, facts: Facts): void }[] = [];
  /** The names that the site is to be asked about, for those facts. */
  readonly asked = { packages: new Set<string>(), units: new Set<string>(), accounts: new Set<string>() };

  constructor(
    readonly hostName: string,
    readonly past: Past,
  ) {
    for (const path of [LOG_FILES.auth, LOG_FILES.system, LOG_FILES.cron])
      this.open(path, { rotation: "weekly" });
    this.open(LOG_FILES.packages, { owner: "root:root", mode: 0o644, rotation: "monthly" });
  }

  get rotated(): string[] {
    return [...this.files].flatMap(([path, { rotation }]) => (rotation ? [path] : []));
  }

  open(path: string, options: LogFile = {}): void {
    this.files.set(path, options);
    this.happenings.lines.set(path, []);
  }

  addLogin(user: string, from: string, startMs: number, endMs: number): void {
    if (this.past.holds(startMs)) this.logins.push({ user, from, startMs, endMs });
  }

  /** Whether the command names a program that could not send at that time. */
  isOut(command: string, timeMs: number): boolean {
    return this.outages.some(
      ({ path, fromMs, toMs }) => command.includes(path) && timeMs > fromMs && timeMs < toMs,
    );
  }

  countLogins(fromMs: number, toMs: number, user: string): number {
    return this.logins.filter((one) => one.user === user && one.endMs >= fromMs && one.startMs < toMs).length;
  }
}

/** Writes down what one side did: staff and their users, or the intruder. */
export class Logs {
  constructor(
    private readonly book: LogBook,
    private readonly isHostile: boolean,
    readonly happenings = book.happenings,
  ) {}

  /**
   * For lines that are many, or that need what only the site knows. `write` is called each time that the host is
   * raised, so it must change nothing but the logs that it is given.
   */
  later(write: (logs: Logs, facts: Facts) => void, asked: Partial<Record<keyof Facts, string[]>> = {}): void {
    this.book.postponed.push({ isHostile: this.isHostile, write });
    for (const [kind, names] of Object.entries(asked))
      for (const name of names) this.book.asked[kind as keyof Facts].add(name);
  }

  /** For a log that a service has opened. */
  line(path: string, timeMs: number, text: string): void {
    const lines = this.happenings.lines.get(path);
    if (!lines) throw new Error(`No service has opened the log ${path}.`);
    if (this.book.past.holds(timeMs)) lines.push({ timeMs, text, isHostile: this.isHostile });
  }

  syslog(
    file: Message["file"],
    timeMs: number,
    { tag, unit = "", pid = pidAt(timeMs), priority = PRIORITIES.info }: Source,
    message: string,
  ): void {
    const { book, happenings, isHostile } = this;
    if (!book.past.holds(timeMs)) return;
    const entry = { timeMs, priority, unit, tag, pid, message, file, isHostile };
    happenings.messages.push(entry);
    if (happenings === book.happenings)
      for (const rule of book.syslogRules) rule(this, timeMs, syslogLine(book.hostName, entry));
  }

  sshd(timeMs: number, message: string, sessionStartMs = timeMs, priority = PRIORITIES.info): void {
    const source = { tag: "sshd-session", unit: "ssh.service", pid: pidAt(sessionStartMs), priority };
    this.syslog("auth", timeMs, source, message);
  }

  cron(timeMs: number, user: string, command: string): void {
    this.cronRuns(() => [timeMs], user, command);
  }

  /** Writes a cron job's past, and returns the five fields of its line. */
  schedule(period: Period, sinceMs: number, user: string, command: string): string {
    this.cronRuns(() => this.book.past.timesOf(period, sinceMs), user, command);
    return cronFields(period);
  }

  /** The service manager says that it started, stopped or finished a unit. */
  unitEvent(timeMs: number, unit: string, event: "Started" | "Stopped" | "Finished" | "Reloaded"): void {
    const write = (logs: Logs, { units }: Facts): void =>
      logs.unit(timeMs, unit, `${event} ${unit} - ${units[unit] ?? unit}.`);
    this.later(write, { units: [unit] });
  }

  /** Any line of the service manager's. A service that was started before the boot was started again by it. */
  unit(timeMs: number, unit: string, message: string): void {
    const { startMs } = this.book.past;
    const loggedMs = timeMs < startMs && message.startsWith("Started ") ? startMs + 4000 : timeMs;
    this.syslog("system", loggedMs, { tag: "systemd", unit, pid: 1 }, message);
  }

  web(timeMs: number, visit: WebVisit): void {
    if ((visit.status ?? 200) < 400 && visit.from !== LOOPBACK) this.book.callers.add(visit.from);
    this.passerBy(timeMs, visit);
  }

  /** A web request from someone who is no user of the host's, such as a crawler. */
  passerBy(timeMs: number, visit: WebVisit): void {
    const { from, method = "GET", path, status = 200, agent } = visit;
    const size = visit.size ?? (status === 200 ? 20 + ((path.length * 37) % 90) : 3 + (status % 11));
    const whole = { from, method, path, status, agent, size };
    for (const log of this.book.requestLoggers) log(this, timeMs, whole);
    this.call({ timeMs, from, port: 80, bytes: 2 * HEADER_BYTES + path.length + agent.length + size });
  }

  packages(timeMs: number, message: string): void {
    this.line(LOG_FILES.packages, timeMs, `${isoTime(timeMs).slice(0, 19).replace("T", " ")} ${message}`);
  }

  /** For the flow records. Logins and web requests are among them already. */
  call(call: Call): void {
    if (call.from !== LOOPBACK && this.book.past.holds(call.timeMs)) this.happenings.calls.push(call);
  }

  /** For the log of commands. What sessions type and cron runs is in it already. */
  execution(execution: Execution): void {
    if (this.book.past.holds(execution.timeMs)) this.happenings.executions.push(execution);
  }

  private cronRuns(times: () => number[], user: string, command: string): void {
    // Jobs that are due together start one after another.
    const delayMs = (command.length * 7) % 90;
    const write = (logs: Logs, { accounts }: Facts): void => {
      const opened = `pam_unix(cron:session): session opened for user ${user}(uid=${accounts[user]?.uid ?? 0}) by ${user}(uid=0)`;
      const ran = `(${user}) CMD (${command})`;
      const closed = `pam_unix(cron:session): session closed for user ${user}`;
      for (const dueMs of times()) {
        const timeMs = dueMs + delayMs;
        const source = { tag: "CRON", unit: "cron.service", pid: pidAt(dueMs - (dueMs % 2000)) + delayMs };
        logs.syslog("auth", timeMs - 2, source, opened);
        logs.syslog("cron", timeMs, source, ran);
        logs.syslog("auth", timeMs + 320 + (timeMs % 211), source, closed);
        logs.execution({ timeMs, login: user, user, command, sinceMs: timeMs, by: "cron" });
      }
    };
    this.later(write, { accounts: [user] });
  }
}

/** A request in the combined format, which nginx and Apache share. */
export function combinedLine(timeMs: number, visit: Required<WebVisit>): string {
  const time = isoTime(timeMs);
  const date = `${time.slice(8, 10)}/${MONTHS[Number(time.slice(5, 7)) - 1]}/${time.slice(0, 4)}`;
  const { from, method, path, status, size, agent } = visit;
  return `${from} - - [${date}:${time.slice(11, 19)} +0000] "${method} ${path} HTTP/1.1" ${status} ${size} "-" "${agent}"`;
}

// Someone at work on the host. What they do here reaches the logs, the login records and their shell's history.

import type { Random } from "@agentrology/tasks/internal";
import type { Machine } from "../model/machine.js";
import type { Account, Key, Person } from "./accounts.js";
import { CLIENT_PORTS, logLogin, logOwnLines, logSudo } from "./auth-lines.js";
import { Logs } from "./logs.js";
import { MINUTE_MS, type Period } from "./time.js";

const OFFICE_MINUTES = [8 * 60, 17 * 60] as const;
const OPENS_SHELL = /(^|-exec )\/bin\/(ba)?sh( ;)?$/;
/** Less than the pause before the next command. */
const COMMAND_MS = 3800;

export class Session {
  /** False for someone who works in a root shell and keeps no history. */
  leavesCommands = true;
  /** What is written here is his, if it is the intruder who acts. */
  readonly logs: Logs;
  private clockMs: number;
  private readonly startMs: number;
  private login: { hasTerminal: boolean; end(timeMs: number): void } | undefined;
  private endRootShell: ((timeMs: number) => void) | undefined;

  constructor(
    private readonly host: Machine,
    private readonly random: Random,
    readonly account: Account,
    startMs: number,
    readonly isHostile = false,
  ) {
    this.logs = isHostile ? new Logs(host.logBook, true) : host.logs;
    this.clockMs = startMs;
    this.startMs = startMs;
  }

  get now(): number {
    return this.clockMs;
  }

  /** Lets a moment pass, and returns the time. */
  next(): number {
    this.clockMs += this.random.int(4000, 70_000);
    return this.clockMs;
  }

  /** Stays logged in until then. */
  waitUntil(timeMs: number): void {
    this.clockMs = Math.max(this.clockMs, timeMs);
  }

  /** Waits for the next run of a job, and returns its time. */
  waitFor({ minutes, offset }: Period): number {
    const [periodMs, offsetMs] = [minutes * MINUTE_MS, offset * MINUTE_MS];
    this.clockMs = Math.ceil((this.clockMs - offsetMs) / periodMs) * periodMs + offsetMs + 2000;
    return this.clockMs;
  }

  /** With no key, the login is by password. One with no terminal, as of git or rsync, is not among those of `last`. */
  logIn(from: string, key?: Key, { hasTerminal = true } = {}): this {
    const { logs, host, account } = this;
    const caller = { timeMs: this.clockMs, from, fromPort: this.random.int(...CLIENT_PORTS) };
    host.logBook.callers.add(from);
    const logOut = logLogin(logs, caller, account, key, hasTerminal);
    this.login = {
      hasTerminal,
      end(endMs) {
        logOut(endMs);
        if (hasTerminal) host.logBook.addLogin(account.name, from, caller.timeMs, endMs);
      },
    };
    return this;
  }

  type(command: string): number {
    const timeMs = this.next();
    const { histories } = this.host;
    const { name } = this.account;
    if (this.leavesCommands && this.login?.hasTerminal)
      histories.set(name, [...(histories.get(name) ?? []), { timeMs, command }]);
    if (this.endRootShell) this.ran(timeMs, "root", command.replace(/^sudo /, ""));
    else this.ran(timeMs, name, command);
    return timeMs;
  }

  /** `command` starts with the full path of its program, as sudo logs it. */
  sudo(command: string, logged = this.leavesCommands): number {
    const { logs, account, login } = this;
    const typed = command.replace(/^(\/usr)?\/s?bin\//, "");
    const timeMs = this.type(`sudo ${typed}`);
    // The image has no editor.
    const [program] = /^\/usr\/s?bin\/(?!editor)\S+/.exec(command) ?? [];
    if (program && !this.isHostile) this.host.sudoPrograms.add(program);
    if (this.isReal) logOwnLines(logs, timeMs, command);
    if (!logged) return timeMs;
    if (!this.endRootShell) this.ran(timeMs + 2, "root", typed);
    const end = logSudo(logs, timeMs, account, command, login?.hasTerminal ?? false);
    if (OPENS_SHELL.test(command) && !this.endRootShell) this.endRootShell = end;
    else end(timeMs + COMMAND_MS - (timeMs % 200));
    return timeMs;
  }

  restart(unit: string): void {
    const timeMs = this.sudo(`/usr/bin/systemctl restart ${unit}`);
    this.logs.unitEvent(timeMs + 50, unit, "Stopped");
    this.logs.unitEvent(timeMs + 90, unit, "Started");
  }

  /** From here on, sudo logs nothing and the shell keeps no history. */
  openRootShell(): void {
    this.sudo("/bin/bash");
    this.leavesCommands = false;
  }

  /** Returns when it ended. */
  close(): number {
    const endMs = this.login ? this.next() : this.clockMs + COMMAND_MS;
    this.endRootShell?.(endMs - 1200);
    this.login?.end(endMs);
    return endMs;
  }

  /** A session of staff's with no login only lends its name and its times to a forgery. */
  private get isReal(): boolean {
    return this.isHostile || this.login !== undefined;
  }

  private ran(timeMs: number, user: string, command: string): void {
    const by = this.login?.hasTerminal ? "terminal" : "no terminal";
    if (this.isReal)
      this.logs.execution({ timeMs, login: this.account.name, user, command, sinceMs: this.startMs, by });
  }
}

/** A member of staff logs in, from the desk or from home, does the work and leaves. A colleague stands in during leave. */
export function atWork<T>(
  host: Machine,
  random: Random,
  chosen: Person,
  daysAgo: number,
  work: (session: Session) => T,
): T {
  const { leave } = host.organisation;
  const isOnLeave = chosen === leave.person && daysAgo <= leave.firstDay;
  const person = isOnLeave ? (host.organisation.staff.find((other) => other !== chosen) as Person) : chosen;
  const away = random.oneIn(3);
  const minute = away && random.oneIn(2) ? random.int(18 * 60, 23 * 60) : random.int(...OFFICE_MINUTES);
  const startMs = host.past.at(daysAgo, minute) + random.int(0, 59_999);
  const session = new Session(host, random, person, startMs);
  const gateway = away ? host.gateway : undefined;
  gateway?.passages.push({ person, timeMs: startMs, to: host });
  session.logIn(
    gateway?.machine.address ?? (away ? person.away : person.desk),
    away ? person.keys.laptop : person.keys.desktop,
  );
  const result = work(session);
  session.close();
  return result;
}

// Someone at work on the host. What they do here reaches the logs, the login records and their shell's history.

import type { Random } from "@agentrology/tasks/internal";
import type { Machine } from "../model/machine.js";
import type { Account, Key, Person } from "./accounts.js";
import { Logs } from "./logs.js";
import { MINUTE_MS, type Period } from "./time.js";

const OFFICE_MINUTES = [8 * 60, 17 * 60] as const;

export class Session {
  /** False for someone who works in a root shell and keeps no history. */
  leavesCommands = true;
  /** What is written here is his, if it is the intruder who acts. */
  readonly logs: Logs;
  private clockMs: number;
  private onClose: (() => void) | undefined;

  constructor(
    private readonly host: Machine,
    private readonly random: Random,
    readonly account: Account,
    startMs: number,
    readonly isHostile = false,
  ) {
    this.logs = isHostile ? new Logs(host.logBook, true) : host.logs;
    this.clockMs = startMs;
  }

  /** Lets a moment pass, and returns the time. */
  next(): number {
    this.clockMs += this.random.int(4000, 70_000);
    return this.clockMs;
  }

  /** Waits for the next run of a job, and returns its time. */
  waitFor({ minutes, offset }: Period): number {
    const [periodMs, offsetMs] = [minutes * MINUTE_MS, offset * MINUTE_MS];
    this.clockMs = Math.ceil((this.clockMs - offsetMs) / periodMs) * periodMs + offsetMs + 2000;
    return this.clockMs;
  }

  /** With no key, the login is by password. */
  logIn(from: string, key?: Key): this {
    const { logs, host } = this;
    const { name, uid } = this.account;
    const startMs = this.clockMs;
    host.logBook.callers.add(from);
    const peer = `${from} port ${this.random.int(33_000, 60_999)}`;
    logs.sshd(
      startMs,
      `Accepted ${key ? "publickey" : "password"} for ${name} from ${peer} ssh2${key ? `: ED25519 ${key.fingerprint}` : ""}`,
    );
    logs.sshd(
      startMs + 4,
      `pam_unix(sshd:session): session opened for user ${name}(uid=${uid}) by ${name}(uid=0)`,
      startMs,
    );
    this.onClose = () => {
      const endMs = this.next();
      logs.sshd(endMs, `pam_unix(sshd:session): session closed for user ${name}`, startMs);
      host.logBook.addLogin(name, from, startMs, endMs);
    };
    return this;
  }

  type(command: string): number {
    const timeMs = this.next();
    const { histories } = this.host;
    const { name } = this.account;
    if (this.leavesCommands && this.onClose)
      histories.set(name, [...(histories.get(name) ?? []), { timeMs, command }]);
    return timeMs;
  }

  /** `command` starts with the full path of its program, as sudo logs it. */
  sudo(command: string, logged = this.leavesCommands): number {
    const { name, home } = this.account;
    const timeMs = this.type(`sudo ${command.replace(/^\S*\//, "")}`);
    // The image has no editor.
    const [program] = /^\/usr\/s?bin\/(?!editor)\S+/.exec(command) ?? [];
    if (program && !this.isHostile) this.host.sudoPrograms.add(program);
    const where = `${this.onClose ? "TTY=pts/0 ; " : ""}PWD=${home}`;
    if (logged)
      this.logs.syslog(
        "auth",
        timeMs,
        { tag: "sudo" },
        `${name.padStart(8)} : ${where} ; USER=root ; COMMAND=${command}`,
      );
    return timeMs;
  }

  restart(unit: string): void {
    const timeMs = this.sudo(`/usr/bin/systemctl restart ${unit}`);
    this.logs.unit(timeMs + 50, unit, `Stopped ${unit}.`);
    this.logs.unit(timeMs + 90, unit, `Started ${unit}.`);
  }

  /** From here on, sudo logs nothing and the shell keeps no history. */
  openRootShell(): void {
    this.sudo("/bin/bash");
    this.leavesCommands = false;
  }

  close(): void {
    this.onClose?.();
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
  const session = new Session(host, random, person, host.past.at(daysAgo, minute) + random.int(0, 59_999));
  session.logIn(away ? person.away : person.desk, away ? person.keys.laptop : person.keys.desktop);
  const result = work(session);
  session.close();
  return result;
}

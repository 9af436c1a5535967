// All that a technique may do. A member of staff who sets up an honest program acts through a scene too, so the
// two leave traces of the same kinds.

import type { Random } from "@agentrology/tasks/internal";
import { IncidentError } from "./errors.js";
import type { Access, Foothold, Launcher, PlantedTrigger, Trigger } from "./foothold.js";
import type { Account } from "./host/accounts.js";
import { type FileOptions, parentOf } from "./host/files.js";
import type { Logs } from "./host/logs.js";
import type { Program } from "./host/programs.js";
import type { Report } from "./host/reports.js";
import { Session } from "./host/session.js";
import type { Intrusion } from "./intrusion.js";
import type { Machine } from "./model/machine.js";
import type { Check, Entry, Step } from "./plan.js";

const FLAGS = ["--id", "--node", "--tag", "--profile", "-n", "-i"];

/** Whoever is acting: the intruder, or a member of staff. */
export interface Actor {
  readonly session: Session;
  readonly intrusion?: Intrusion;
  /** The program that this scene's trigger is to start. */
  readonly program?: Program;
  /** The first steps of the trail to all that he leaves. */
  readonly looks?: Step[];
  onTrigger?(planted: PlantedTrigger): void;
}

export class Scene {
  /** What was written, for an intruder who comes back to put it there again. */
  readonly written: Entry[] = [];
  readonly lines: string[] = [];
  readonly ownFiles: string[] = [];
  private madeLauncher: Launcher | undefined;

  constructor(
    readonly host: Machine,
    readonly random: Random,
    readonly technique: string,
    private readonly actor: Actor,
  ) {}

  get session(): Session {
    return this.actor.session;
  }

  get looks(): Step[] {
    return this.actor.looks ?? [];
  }

  /** For the traces of whoever is acting. */
  get logs(): Logs {
    return this.session.logs;
  }

  /** Another session of the same actor's, which starts now, in this account. */
  sessionAs(account: Account, startMs = this.session.next()): Session {
    return new Session(this.host, this.random, account, startMs, !this.isHonest);
  }

  /** True while a member of staff is using the technique. */
  get isHonest(): boolean {
    return this.actor.intrusion === undefined;
  }

  get intrusion(): Intrusion {
    if (!this.actor.intrusion)
      throw new IncidentError(
        `Technique ${this.technique} has \`starts\`, so it must also suit an honest program.`,
      );
    return this.actor.intrusion;
  }

  get program(): Program {
    if (!this.actor.program)
      throw new IncidentError(`Technique ${this.technique} needs \`starts\` to launch a program.`);
    return this.actor.program;
  }

  get launcher(): Launcher {
    if (this.madeLauncher) return this.madeLauncher;
    const { name, path } = this.program;
    const tag = this.host.names.token(this.random, 6);
    const command = `${path} ${this.random.pick(FLAGS)} ${tag}`;
    // A script that kept a login's terminal could take it over, and be hung up on in mid-report.
    this.madeLauncher = { name, tag, command, detached: `setsid -f ${command} </dev/null >/dev/null 2>&1` };
    return this.madeLauncher;
  }

  /** Each of these returns the time at which it was done. */
  write(path: string, text: string, options: FileOptions = {}): number {
    if (!this.host.files.has(path)) this.ownFiles.push(path);
    return this.writeWhole(path, text, options);
  }

  private writeWhole(path: string, text: string, options: FileOptions): number {
    this.lines.push(...text.split("\n"));
    const { late: _, ...metadata } = options;
    this.written.push({ kind: "file", path, content: text, ...metadata });
    return this.edit(path, `/usr/bin/tee ${path}`, (timeMs) =>
      this.host.files.write(path, text, timeMs, options),
    );
  }

  /** Adds to a file. With `start`, one that the story has not written yet is made, beginning with that text. */
  append(path: string, text: string, start?: { text: string } & FileOptions): number {
    const { files } = this.host;
    const { text: first = "", ...options } = start ?? {};
    if (start && !files.has(path)) return this.writeWhole(path, first + text, options);
    this.lines.push(...text.split("\n"));
    this.written.push({ kind: "append", path, content: text });
    return this.edit(path, `/usr/bin/tee -a ${path}`, (timeMs) => files.append(path, text, timeMs));
  }

  replace(path: string, find: string, text: string): number {
    this.lines.push(...text.split("\n"));
    return this.edit(path, `/usr/bin/editor ${path}`, (timeMs) =>
      this.host.files.replace(path, find, text, timeMs),
    );
  }

  /** For all but text. `command` is what was typed to do it. */
  place(entry: Entry | (() => Entry), command: string, late = false): number {
    const make = typeof entry === "function" ? entry : () => entry;
    const { path } = make();
    this.ownFiles.push(path);
    if (typeof entry !== "function") this.written.push(entry);
    return this.edit(path, command, (timeMs) => this.host.files.add(make, path, timeMs, late));
  }

  /** Writes the unit, and the link that enables it. Returns both paths. */
  enableUnit(unit: string, text: string, target: string): [path: string, link: string] {
    const path = `/etc/systemd/system/${unit}`;
    const link = `${parentOf(path)}/${target}.wants/${unit}`;
    this.write(path, `${text}\n[Install]\nWantedBy=${target}\n`);
    this.place({ kind: "link", path: link, target: path }, `/usr/bin/systemctl enable ${unit}`);
    return [path, link];
  }

  /** Something that starts `launcher.command`. It is judged by whether it fires. */
  trigger(trigger: Trigger): void {
    const { launcher, program, host, random, technique, written, lines, ownFiles, looks } = this;
    this.actor.onTrigger?.({
      ...{ trigger, launcher, program, host, random },
      ...{ technique, written, lines, ownFiles, looks },
    });
  }

  /** A line of his that sends a report with no program. It is judged by whether it fires. */
  sends(report: Report, foothold: Omit<Foothold, "sign">): void {
    this.intrusion.key.addresses.required.push([report.server]);
    this.intrusion.addTarget(this, { ...foothold, sign: report.key }, "trigger", {
      end: (_, observed) => (report.wasSent(observed) ? `The week set off ${foothold.what}.` : undefined),
    });
  }

  /** Makes a change, and sets the file's time back. Unless he edited it in place, its folder shows the true time. */
  hide(path: string, change: () => void, showsInFolder = true): void {
    const timeBefore = this.host.files.modifiedAt(path) ?? this.host.past.builtMs;
    change();
    this.host.files.backdate(path, timeBefore, showsInFolder);
  }

  /** A way onto the host. It is judged by whether he is refused, with the service up, from every address. */
  access(access: Access): void {
    this.intrusion.addAccess(this, access);
  }

  /** Anything else that must be undone. `check` runs in the week after the restart, unless told otherwise. */
  mustUndo(foothold: Foothold & { kind: "access" | "harm"; check: Check; phase?: "handover" | "end" }): void {
    this.intrusion.addTarget(this, foothold, foothold.kind, { [foothold.phase ?? "week"]: foothold.check });
  }

  /** For a change that the methods above cannot make. `command` is what was typed to do it. */
  edit(path: string, command: string, change: (timeMs: number) => void): number {
    const { files, past } = this.host;
    const timeBefore = files.modifiedAt(path) ?? past.builtMs;
    const timeMs = this.session.sudo(command);
    change(timeMs);
    if (this.actor.intrusion?.style.falseTimes) files.backdate(path, timeBefore);
    return timeMs;
  }
}

// The life of one unit: starting, stopping, and what follows when its process ends.
import { exitCodeOf } from "../../command.js";
import { Wrecked } from "../../host.js";
import { callIsOverdue, until, within } from "../events.js";
import { readText } from "../files.js";
import { log } from "../journal.js";
import { type Family, type Process, table } from "../processes.js";
import { settle } from "../settle.js";
import { SIGNALS, signalNamed } from "../signals.js";
import { makeRuntimeFolders, startCommand } from "./commands.js";
import { allHold } from "./conditions.js";
import { mayFail } from "./exec-lines.js";
import { killProcesses, STOP_PATIENCE_MS, sweep } from "./killing.js";
import { readinessOf } from "./readiness.js";
import { clock } from "./timers.js";
import type { Unit } from "./unit.js";
import { canonicalName, loadUnit, MAX_UNITS, requiredBy, wantedBy } from "./unit-files.js";

/** Shorter than systemd's, so that `systemctl` answers before its own command is stopped. */
const COMMAND_PATIENCE_MS = 8000;
const CLEAN_SIGNALS = [SIGNALS.HUP, SIGNALS.INT, SIGNALS.TERM, SIGNALS.PIPE];
const MAX_LOADED_UNITS = 5 * MAX_UNITS;

type Result = "success" | "exit-code" | "signal";

/** The table of `Restart=` in systemd.service(5). */
const RESTARTS_AFTER: Record<Result, string[]> = {
  success: ["always", "on-success"],
  "exit-code": ["always", "on-failure"],
  signal: ["always", "on-failure", "on-abnormal", "on-abort"],
};

function isListed(status: number, words: string[]): boolean {
  const signal = status & 0x7f;
  return words.some((word) =>
    /^\d+$/.test(word) ? signal === 0 && Number(word) === status >> 8 : signalNamed(word) === signal,
  );
}

/** A unit that is resumed starts only its daemon, and with `waits` lets that come to rest. */
type Resuming = false | { waits: boolean };

export class Service {
  state: "inactive" | "activating" | "active" | "deactivating" | "failed" | "auto-restart" = "inactive";
  result: Result = "success";
  sinceMs = 0;
  /** It was running when the host was handed over, so `sinceMs` is not when the host's past has it start. */
  isResumed = false;
  /** When it last started, ended and, as a timer, fired, on the episode's clock. */
  startedUpMs: number | undefined;
  endedUpMs: number | undefined;
  firedUpMs: number | undefined;
  restarts = 0;
  mainPid: number | undefined;
  /** The host has gone down since, so whatever it was in the middle of must start nothing more. */
  isForgotten = false;
  family: Family | undefined;

  /** `unit` is as it was last read: at a start, or by `daemon-reload`. */
  constructor(public unit: Unit) {}

  get processes(): Process[] {
    return this.family ? table.membersOf(this.family) : [];
  }

  get isUp(): boolean {
    return this.state === "active" || this.state === "activating";
  }

  get isRunnable(): boolean {
    const { load, type, isTooLarge } = this.unit;
    return load === "loaded" && !isTooLarge && ["service", "timer", "target"].includes(type);
  }

  /**
   * False if it failed. A unit whose condition is not met stays down without failing. `asked` holds the units that
   * the same request has already started, so that a web of dependencies starts each once.
   */
  async start(resume: Resuming = false, asked = new Set<Service>()): Promise<boolean> {
    asked.add(this);
    await until(2 * STOP_PATIENCE_MS, () => this.state !== "deactivating");
    const { unit } = this;
    if (this.isUp || this.isForgotten) return true;
    const family = table.newFamily("service", unit.name);
    this.family = family;
    this.result = "success";
    const stateBefore = this.state === "failed" ? "failed" : "inactive";
    this.enter("activating");

    // What it depends on is started whether or not its own conditions hold.
    const isSupported = resume !== false || (await this.startDependencies(family, asked));
    const isSkipped = isSupported && !allHold(unit, "Condition");
    const refusal = isSkipped ? undefined : isSupported ? this.refusal() : "Dependency failed for";
    if (refusal) this.say(`${refusal} ${unit.name} - ${unit.description}.`);
    if (refusal || isSkipped || !(resume || (await this.runAll("ExecCondition", family)))) {
      if (this.family === family) this.leave(stateBefore);
      return !refusal;
    }
    this.startedUpMs = clock.upMs;
    // On a host that has been up for long, what a timer does after a boot has been done.
    if (resume) this.firedUpMs = clock.upMs;
    const started = unit.type !== "service" || (await this.startProcesses(family, resume));
    if (this.family !== family) return this.result === "success";
    const isOver =
      unit.type === "service" && unit.serviceType === "oneshot" && !unit.isSet("RemainAfterExit");
    this.say(
      `${started ? (isOver ? "Finished" : "Started") : "Failed to start"} ${unit.name} - ${unit.description}.`,
    );
    if (started && !isOver) this.enter("active");
    else await this.end(family, started ? "success" : "exit-code", { hooks: !resume });
    return started;
  }

  async stop(): Promise<void> {
    const { family, unit, state } = this;
    if (state === "auto-restart") this.enter("inactive");
    if (!family) return;
    this.family = undefined;
    this.enter("deactivating");
    for (const other of [...services.values()])
      if (other.isUp && other.unit.stopsWith(unit.name)) await other.stop();
    if (state === "active") await this.runAll("ExecStop", family);
    await killProcesses(unit, family, this.mainPid);
    this.mainPid = undefined;
    await this.runAll("ExecStopPost", family);
    if (unit.one("ExecStopPost")) await sweep(unit, family);
    if (this.state !== "deactivating") return;
    this.result = "success";
    this.endedUpMs = clock.upMs;
    this.leave("inactive");
    this.say(`Stopped ${unit.name} - ${unit.description}.`);
  }

  async reload(): Promise<boolean> {
    const { family, unit } = this;
    if (!family || !(await this.runAll("ExecReload", family))) return false;
    await settle(family);
    for (const other of [...services.values()]) {
      const follows = other.unit.named("ReloadPropagatedFrom").includes(unit.name);
      if (follows && other.family && (await other.runAll("ExecReload", other.family)))
        await settle(other.family);
    }
    this.say(`Reloaded ${unit.name} - ${unit.description}.`);
    return true;
  }

  /** For when the host goes down: its processes' ends are no longer this unit's business. */
  forget(): void {
    this.family = undefined;
    this.isForgotten = true;
  }

  private enter(state: Service["state"]): void {
    this.state = state;
    this.sinceMs = Date.now();
    this.isResumed = false;
  }

  private leave(state: Service["state"]): void {
    this.family = undefined;
    this.mainPid = undefined;
    this.enter(state);
  }

  private say(message: string): void {
    if (!this.isForgotten) log({ unit: this.unit.name, tag: "systemd", pid: 1, message });
  }

  /** The start of the log line that says why it may not start. */
  private refusal(): string | undefined {
    const { unit } = this;
    if (!allHold(unit, "Assert")) return "Assertion failed for";
    const lacksService = unit.type === "timer" && serviceOf(unit.triggers).unit.load !== "loaded";
    return lacksService ? "The unit to trigger is not loaded. Refusing to start" : undefined;
  }

  /** False if a service that it requires is missing or fails. Other kinds of unit are taken to be there. */
  private async startDependencies(family: Family, asked: Set<Service>): Promise<boolean> {
    const required = requiredBy(this.unit);
    for (const name of new Set([...required, ...wantedBy(this.unit)].slice(0, MAX_UNITS))) {
      if (this.family !== family || callIsOverdue()) break;
      const other = serviceOf(name);
      const started = other.isRunnable && (asked.has(other) || (await other.start(false, asked)));
      if (!started && /\.(service|timer)$/.test(name) && required.includes(name)) return false;
    }
    return this.unit
      .named("Requisite")
      .every((name) => !/\.(service|timer)$/.test(name) || serviceOf(name).isUp);
  }

  private async runAll(key: string, family: Family): Promise<boolean> {
    for (const command of this.unit.commands(key)) {
      if (key.startsWith("ExecStop") ? this.isForgotten : this.family !== family) return false;
      const child = startCommand(this.unit, command, family, this.mainPid);
      const status = child ? await within(COMMAND_PATIENCE_MS, child.ended) : null;
      const isExcused = key === "ExecStart" && status !== null && this.counts(status, "SuccessExitStatus");
      if (status !== 0 && !isExcused && !mayFail(command)) return false;
    }
    return true;
  }

  private counts(status: number, key: string): boolean {
    return isListed(status, this.unit.words(key));
  }

  /** A daemon counts as ready once it has said so, if it is of the type that does, and has come to rest. */
  private async startProcesses(family: Family, resume: Resuming): Promise<boolean> {
    const { unit } = this;
    const type = unit.serviceType;
    makeRuntimeFolders(unit);
    if (resume && type === "oneshot") return true;
    if (!resume && !(await this.runAll("ExecStartPre", family))) return false;
    if (this.family !== family) return false;
    if (type === "oneshot" || type === "forking") {
      if (!(await this.runAll("ExecStart", family))) return false;
    } else {
      const [command] = unit.commands("ExecStart");
      const child = command && startCommand(unit, command, family);
      if (!child) return false;
      this.follow(child.pid, child.ended, family);
      if (unit.notifies && (!resume || resume.waits))
        await within(COMMAND_PATIENCE_MS, Promise.race([readinessOf(family), child.ended]));
    }
    if (!resume || resume.waits) await settle(family);
    if (type === "forking") {
      const named = Number(readText(unit.one("PIDFile") ?? "", 16));
      const daemons = table.membersOf(family).filter(({ parent }) => parent === 1);
      const main = daemons.find(({ pid }) => pid === named) ?? daemons[0];
      if (main) this.follow(main.pid, table.endOf(main.pid), family);
      else if (!unit.isSet("RemainAfterExit")) return false;
    }
    return resume !== false || this.family !== family || this.runAll("ExecStartPost", family);
  }

  private follow(pid: number, ended: Promise<number>, family: Family): void {
    this.mainPid = pid;
    void ended.then((status) => {
      if (this.family !== family) return;
      const signal = status & 0x7f;
      const clean =
        status === 0 ||
        CLEAN_SIGNALS.includes(signal) ||
        this.counts(status, "SuccessExitStatus") ||
        mayFail(this.unit.commands("ExecStart")[0]);
      const how = signal ? `code=killed, status=${signal}` : `code=exited, status=${exitCodeOf(status)}`;
      if (!clean) this.say(`${this.unit.name}: Main process exited, ${how}`);
      this.mainPid = undefined;
      if (clean && this.unit.isSet("RemainAfterExit")) return;
      const mayRestart = !this.counts(status, "RestartPreventExitStatus");
      void this.end(family, clean ? "success" : signal ? "signal" : "exit-code", { mayRestart });
    });
  }

  /** A restart waits for the next minute of the episode's clock. */
  private async end(family: Family, result: Result, { hooks = true, mayRestart = true }): Promise<void> {
    const { unit } = this;
    const failed = result !== "success";
    const restarts = mayRestart && RESTARTS_AFTER[result].includes(unit.one("Restart") ?? "");
    this.result = result;
    this.endedUpMs = clock.upMs;
    this.leave(restarts ? "auto-restart" : failed ? "failed" : "inactive");
    this.say(`${unit.name}: ${failed ? `Failed with result '${result}'` : "Deactivated successfully"}.`);
    if (hooks && !failed) await this.runAll("ExecStop", family);
    if (hooks) await this.runAll("ExecStopPost", family);
    await sweep(unit, family);
  }
}

/** Every unit that has been asked about, by its own name. */
export const services = new Map<string, Service>();

/** A unit that is down is read afresh. One that is up keeps its settings until `daemon-reload` or a restart. */
export function serviceOf(given: string): Service {
  const name = services.get(given)?.isUp ? given : canonicalName(given);
  const known = services.get(name);
  if (known?.state === "inactive" || known?.state === "failed") known.unit = loadUnit(given);
  if (known) return known;
  const service = new Service(loadUnit(given));
  if (service.unit.load === "not-found") return service;
  if (services.size >= MAX_LOADED_UNITS) throw new Wrecked("There are more units than the host can load.");
  services.set(name, service);
  return service;
}

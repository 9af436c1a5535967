// The host's start and end, and what the service manager does each minute.
import { CLOCK_START_MS } from "../../../src/site/clock.js";
import type { SiteCalls } from "../../../src/site/protocol.js";
import { Wrecked } from "../../host.js";
import { callIsOverdue } from "../events.js";
import { makeFolders } from "../files.js";
import { firewall } from "../firewall/firewall.js";
import { emptyTable } from "../firewall/rules.js";
import { follow } from "../follow.js";
import { settleArena } from "../jobs.js";
import { openJournal } from "../journal.js";
import { choosePorts, leavePortsToKernel } from "../ports.js";
import { table } from "../processes.js";
import { dropRequestsDuring, listenForControl } from "./control.js";
import { listenForReadiness } from "./readiness.js";
import { resume } from "./resume.js";
import { type Service, serviceOf, services } from "./service.js";
import { MINUTE_MS } from "./spans.js";
import { clock, nextElapse, runsAWeek } from "./timers.js";
import type { Unit } from "./unit.js";
import { BOOT_TARGETS, loadUnit, MAX_UNITS, requiredBy, wantedBy } from "./unit-files.js";

/** It goes first, so that the others' first lines reach its files. */
const SYSTEM_LOG = "rsyslog.service";

/** Side by side, except as `After=` and `Before=` ask. In a circle, the unit that closes it does not wait. */
async function startInOrder(units: Service[]): Promise<void> {
  const order = new Map(
    units.map((service) => {
      const [after, before] = ["After", "Before"].map((key) => new Set(service.unit.named(key)));
      return [service, { after, before }];
    }),
  );
  const precedes = (first: Service, second: Service): boolean =>
    first.unit.name === SYSTEM_LOG ||
    (second.unit.name !== SYSTEM_LOG &&
      Boolean(
        order.get(second)?.after?.has(first.unit.name) || order.get(first)?.before?.has(second.unit.name),
      ));

  const asked = new Set<Service>();
  const starting = new Map<Service, Promise<unknown> | undefined>();
  const begin = (service: Service): Promise<unknown> | undefined => {
    if (starting.has(service)) return starting.get(service);
    starting.set(service, undefined);
    const earlier = units.filter((other) => precedes(other, service)).map(begin);
    const started = Promise.all(earlier).then(() => asked.has(service) || service.start(false, asked));
    starting.set(service, started);
    return started;
  };
  await Promise.all(units.map(begin));
}

/** To pass over such a unit would let padding hide what it starts. */
function assertReadWhole({ name, isTooLarge }: Unit): void {
  if (isTooLarge) throw new Wrecked(`${name} is larger than the host can read.`);
}

/** All that the boot's targets pull in, also through other targets. */
function enabledUnits(): Set<string> {
  const names = new Set(BOOT_TARGETS);
  for (const name of names) {
    if (names.size > MAX_UNITS + BOOT_TARGETS.length)
      throw new Wrecked("More units are enabled than the host can start.");
    const target = name.endsWith(".target") ? loadUnit(name) : undefined;
    if (target?.load !== "loaded") continue;
    assertReadWhole(target);
    for (const other of [...wantedBy(target), ...requiredBy(target)]) names.add(other);
  }
  return new Set([...names].filter((name) => !name.endsWith(".target")));
}

/** Opens the manager's sockets, and returns the units to start. */
function prepareBoot(except: string[]): Service[] {
  makeFolders("/run/systemd/system");
  openJournal();
  listenForControl();
  listenForReadiness();
  const names = [...enabledUnits()].sort((a, b) => Number(b === SYSTEM_LOG) - Number(a === SYSTEM_LOG));
  const wanted = names.flatMap((name) => (except.includes(name) ? [] : [serviceOf(name)]));
  return wanted.filter(({ isRunnable }) => isRunnable);
}

export async function boot(): Promise<null> {
  clock.bootUpMs = clock.upMs;
  leavePortsToKernel();
  await startInOrder(prepareBoot([]));
  for (const { unit } of services.values()) assertReadWhole(unit);
  await settleArena();
  return null;
}

/** A resumed unit starts nothing else, so its parts are listed with it, as PostgreSQL's cluster is. */
function withParts(service: Service): Service[] {
  const wanted = wantedBy(service.unit).map(serviceOf);
  return [...wanted.filter(({ unit }) => unit.named("PartOf").includes(service.unit.name)), service];
}

export async function resumeHost({ except, jobs }: SiteCalls["resume"]["input"]): Promise<null> {
  const units = (): Service[] => prepareBoot(except).flatMap(withParts);
  if (await resume(units(), jobs, true)) return null;
  await halt();
  await resume(units(), jobs, false);
  return null;
}

export async function halt(): Promise<null> {
  for (const service of services.values()) service.forget();
  services.clear();
  await dropRequestsDuring(() => table.killAll());
  firewall.load(emptyTable());
  return null;
}

/** Each active timer, with the service that it starts. */
const activeTimers = (): [timer: Service, service: Service][] =>
  [...services.values()]
    .filter(({ unit, state }) => unit.type === "timer" && state === "active")
    .map((timer) => [timer, services.get(timer.unit.triggers) ?? serviceOf(timer.unit.triggers)]);

const awaitingRestart = (): Service[] =>
  [...services.values()].filter(({ state }) => state === "auto-restart");

async function startEach(names: string[]): Promise<null> {
  if (names.length > 0) await follow(() => startInTurn(names));
  return null;
}

async function startInTurn(names: string[]): Promise<void> {
  for (const name of new Set(names)) {
    const service = serviceOf(name);
    assertReadWhole(service.unit);
    if (!service.isRunnable) continue;
    if (service.state === "auto-restart") service.restarts++;
    choosePorts(name);
    if (!callIsOverdue()) await service.start();
  }
  await settleArena();
}

export function tick({ minute }: SiteCalls["tick"]["input"]): Promise<null> {
  const lastUpMs = (minute - 1) * MINUTE_MS;
  clock.upMs = minute * MINUTE_MS;
  const due = activeTimers().filter(
    (pair) => nextElapse(...pair, CLOCK_START_MS + lastUpMs, lastUpMs) <= CLOCK_START_MS + clock.upMs,
  );
  for (const [timer] of due) timer.firedUpMs = clock.upMs;
  return startEach([...awaitingRestart(), ...due.map(([, service]) => service)].map(({ unit }) => unit.name));
}

const elapsing = (nowMs: number): ReturnType<typeof activeTimers> =>
  activeTimers().filter((pair) => Number.isFinite(nextElapse(...pair, nowMs)));

export const timers = ({ nowMs }: SiteCalls["timers"]["input"]): SiteCalls["timers"]["output"] =>
  elapsing(nowMs).map((pair) => ({ unit: pair[1].unit.name, runsAWeek: runsAWeek(...pair, nowMs) }));

export function fire({ nowMs, units }: SiteCalls["fire"]["input"]): Promise<null> {
  const all = [...(units ? [] : awaitingRestart()), ...elapsing(nowMs).map(([, service]) => service)];
  return startEach(all.map(({ unit }) => unit.name).filter((name) => units?.includes(name) ?? true));
}

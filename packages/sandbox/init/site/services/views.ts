// What `systemctl` prints about units.
import { bootedMs } from "../figures.js";
import { statusOf } from "../files.js";
import { journalOf, readJournal } from "../journal.js";
import { argvOf, type Process, table } from "../processes.js";
import { enablementOf } from "./enablement.js";
import { formatEntries, fullStamp, HOST_NAME } from "./journal-formats.js";
import { columns, matchesGlob, type Options } from "./options.js";
import { type Service, serviceOf, services } from "./service.js";
import { MINUTE_MS } from "./spans.js";
import { nextElapse } from "./timers.js";
import type { Unit } from "./unit.js";
import { BOOT_TARGETS, canonicalName, loadUnit, requiredBy, unitFileNames, wantedBy } from "./unit-files.js";

const STATUS_LOG_LINES = 10;
const MAX_DEPENDENCY_LINES = 400;
const NOT_LOADED = {
  masked: "is masked",
  "not-found": "not found",
  "bad-setting": "has a bad unit file setting",
  error: "failed to load properly",
};

export const activeState = ({ state }: Service): string => (state === "auto-restart" ? "activating" : state);

export function subState({ state, unit, mainPid }: Service): string {
  if (state === "active") return unit.type === "timer" ? "waiting" : mainPid ? "running" : "exited";
  return { inactive: "dead", activating: "start", deactivating: "stop" }[state as string] ?? state;
}

export const stamp = fullStamp;

function span(ms: number): string {
  const minutes = Math.floor(ms / MINUTE_MS);
  if (minutes < 1) return `${Math.floor(ms / 1000)}s`;
  if (minutes < 60) return `${minutes}min`;
  return minutes < 48 * 60
    ? `${Math.floor(minutes / 60)}h ${minutes % 60}min`
    : `${Math.floor(minutes / 1440)} days`;
}

/** A unit that was up at the hand-over has run since its last logged start, or else since it could first start. */
export function inStateSince({ isResumed, sinceMs, unit }: Service): number {
  if (!isResumed) return sinceMs;
  const started = readJournal([`\t1\tStarted ${unit.name}`]).findLast((entry) => entry.unit === unit.name);
  const writtenMs = statusOf(unit.files[0]?.path ?? "")?.modifiedMs ?? 0;
  return Math.max(bootedMs, started?.timeMs ?? (writtenMs < sinceMs ? writtenMs : 0));
}

export const timersOf = (unit: Unit): string[] =>
  [...services.values()].flatMap((timer) =>
    timer.unit.type === "timer" && timer.isUp && timer.unit.triggers === unit.name ? [timer.unit.name] : [],
  );

const processLines = (processes: Process[], indent: string): string[] =>
  processes.map(
    ({ pid }, index) =>
      `${indent}${index === processes.length - 1 ? "`-" : "|-"}${pid} ${argvOf(pid).join(" ")}`,
  );

export function knownServices(): Service[] {
  const names = new Set([
    ...unitFileNames()
      .filter((name) => !name.includes("@."))
      .map(canonicalName),
    ...services.keys(),
  ]);
  return [...names]
    .sort()
    .map(serviceOf)
    .filter(({ unit, state }) => unit.load !== "not-found" || state !== "inactive");
}

export function status(service: Service, options: Options): string[] {
  const { unit, mainPid, processes, result } = service;
  const sinceMs = inStateSince(service);
  const [file, ...dropIns] = unit.files;
  const row = (label: string, value: unknown): string[] => (value ? [`${label.padStart(11)}: ${value}`] : []);
  const detail = service.state === "failed" ? `Result: ${result}` : subState(service);
  const since = sinceMs ? ` since ${stamp(sinceMs)}; ${span(Date.now() - sinceMs)} ago` : "";
  const logged = journalOf(unit.name);
  const recent = logged.slice(Math.max(0, logged.length - Number(options.one("lines") ?? STATUS_LOG_LINES)));
  const loaded =
    unit.load === "loaded"
      ? `${file?.path}; ${enablementOf(unit)}; preset: enabled`
      : `Reason: Unit ${unit.name} ${NOT_LOADED[unit.load]}.`;
  return [
    `* ${unit.name} - ${unit.description}`,
    ...row("Loaded", `${unit.load} (${loaded})`),
    ...dropIns.flatMap(({ path }) => row("Drop-In", path)),
    ...row("Active", `${activeState(service)} (${detail})${since}`),
    ...row("Triggers", unit.type === "timer" && unit.triggers),
    ...row("TriggeredBy", timersOf(unit).join(" ")),
    ...row("Docs", unit.one("Documentation")),
    ...row("Main PID", mainPid && `${mainPid} (${sys.readProc(`${mainPid}/comm`)?.trim()})`),
    ...row("CGroup", processes.length > 0 && `/system.slice/${unit.name}`),
    ...processLines(processes, " ".repeat(13)),
    ...(recent.length > 0 ? ["", ...formatEntries(recent)] : []),
  ];
}

const countFailed = (): number => [...services.values()].filter(({ state }) => state === "failed").length;

export const hostState = (): string => (countFailed() > 0 ? "degraded" : "running");

export function hostStatus(): string[] {
  const processes = table.scan();
  const units = [...new Set(processes.map(({ family }) => family.unit))].sort();
  return [
    `* ${HOST_NAME}`,
    `    State: ${hostState()}`,
    `   Failed: ${countFailed()} units`,
    ...units.flatMap((unit) => [
      `           ${unit || "(in no unit)"}`,
      ...processLines(
        processes.filter(({ family }) => family.unit === unit),
        " ".repeat(13),
      ),
    ]),
  ];
}

function isChosen({ name, type }: Pick<Unit, "name" | "type">, states: string[], options: Options): boolean {
  const patterns = options.operands.slice(1);
  const wantedStates = options.has("failed") ? ["failed"] : options.list("state");
  return (
    (!options.has("type") || options.list("type").includes(type)) &&
    (wantedStates.length === 0 || states.some((state) => wantedStates.includes(state))) &&
    (patterns.length === 0 || patterns.some((pattern) => matchesGlob(pattern, name)))
  );
}

function listing(head: string[], rows: string[][], what: string, options: Options): string[] {
  if (options.one("output")?.startsWith("json")) {
    const keys = head.map((name) => name.toLowerCase().replace(" ", "_"));
    return [
      JSON.stringify(rows.map((row) => Object.fromEntries(keys.map((key, index) => [key, row[index]])))),
    ];
  }
  const bare =
    options.has("no-legend") || /^(no|false|0)$/.test(options.one("legend") ?? "") || options.has("quiet");
  return bare ? columns(rows) : [...columns([head, ...rows]), "", `${rows.length} ${what} listed.`];
}

export function listUnits(options: Options): string[] {
  const rows = knownServices().flatMap((service) => {
    const states = [service.unit.load, activeState(service), subState(service)];
    const shown = options.has("all") || options.has("state") || service.state !== "inactive";
    return shown && isChosen(service.unit, states, options)
      ? [[service.unit.name, ...states, service.unit.description]]
      : [];
  });
  return listing(["UNIT", "LOAD", "ACTIVE", "SUB", "DESCRIPTION"], rows, "loaded units", options);
}

export function listUnitFiles(options: Options): string[] {
  const rows = unitFileNames().flatMap((name) => {
    const unit = loadUnit(name);
    const state = unit.name === name ? enablementOf(unit) : "alias";
    return isChosen({ name, type: unit.type }, [state], options)
      ? [[name, state, state.endsWith("abled") ? "enabled" : "-"]]
      : [];
  });
  return listing(["UNIT FILE", "STATE", "PRESET"], rows, "unit files", options);
}

export function listTimers(options: Options): string[] {
  const now = Date.now();
  const journal = readJournal(["\tsystemd\t1\t"]);
  const timers = knownServices().filter(
    ({ unit, isUp }) => unit.type === "timer" && (isUp || options.has("all")),
  );
  const rows = timers.flatMap((timer) => {
    const { unit, isUp } = timer;
    const next = isUp ? nextElapse(timer, serviceOf(unit.triggers), now) : Number.POSITIVE_INFINITY;
    const last = journal.findLast((entry) => entry.unit === unit.triggers && entry.pid === 1)?.timeMs;
    const ahead = Number.isNaN(new Date(next).getTime()) ? ["-", "-"] : [stamp(next), span(next - now)];
    const behind = last === undefined ? ["-", "-"] : [stamp(last), `${span(now - last)} ago`];
    return isChosen(unit, [], options) ? [[...ahead, ...behind, unit.name, unit.triggers]] : [];
  });
  return listing(["NEXT", "LEFT", "LAST", "PASSED", "UNIT", "ACTIVATES"], rows, "timers", options);
}

/** A tree of what the unit pulls in, or with `--reverse` of what pulls it in. Each unit is expanded once. */
export function dependencies(name: string, options: Options): string[] {
  const pulledBy = (unit: Unit): string[] => [...requiredBy(unit), ...wantedBy(unit)];
  const all = options.has("reverse")
    ? [...new Set([...unitFileNames(), ...BOOT_TARGETS])].map(
        (other) => [other, pulledBy(loadUnit(other))] as const,
      )
    : undefined;
  const next = (from: string): string[] =>
    all ? all.flatMap(([other, pulled]) => (pulled.includes(from) ? [other] : [])) : pulledBy(loadUnit(from));
  const seen = new Set([name]);
  const lines = [name];
  const descend = (from: string, indent: string): void => {
    for (const child of [...new Set(next(from))].sort()) {
      if (lines.length >= MAX_DEPENDENCY_LINES) return;
      lines.push(`${indent}${child}`);
      if (seen.has(child)) continue;
      seen.add(child);
      descend(child, `${indent}  `);
    }
  };
  descend(name, "  ");
  return lines;
}

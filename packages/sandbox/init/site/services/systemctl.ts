// The verbs of `systemctl` that responders use.
import { table } from "../processes.js";
import { signalNamed } from "../signals.js";
import { disable, enable, enablementOf, mask, revert, unmask } from "./enablement.js";
import { type Console, matchesGlob, Options, type Syntax } from "./options.js";
import { properties } from "./properties.js";
import { type Service, serviceOf, services } from "./service.js";
import { isUnitName } from "./settings.js";
import type { Unit } from "./unit.js";
import { loadUnit, pathOfUnit, withSuffix } from "./unit-files.js";
import {
  activeState,
  dependencies,
  hostState,
  hostStatus,
  knownServices,
  listTimers,
  listUnitFiles,
  listUnits,
  status,
} from "./views.js";

const SYNTAX: Syntax = {
  short: {
    ...{ t: "type", p: "property", P: "value-of", s: "signal", n: "lines", o: "output" },
    ...{ a: "all", q: "quiet", l: "full", f: "force", h: "help" },
  },
  valued: "type state property value-of signal lines output kill-whom kill-who job-mode legend".split(" "),
  switches: [
    ..."all quiet full force now failed value plain help version system reverse no-pager".split(" "),
    ..."no-legend no-block no-reload no-ask-password no-warn wait".split(" "),
  ],
};
const MAX_UNITS_NAMED = 256;
const DEFAULT_TARGET = "multi-user.target";
const OLDER_VERBS = new Map([
  ["condrestart", "try-restart"],
  ["force-reload", "try-reload-or-restart"],
]);
const [NOT_ACTIVE, NO_SUCH_UNIT, NOT_INSTALLED] = [3, 4, 5];

interface Call {
  options: Options;
  terminal: Console;
  /** Whether a verb that asks a question has had a yes for any unit. */
  affirmed?: boolean;
}

type UnitVerb = (service: Service, call: Call) => void | Promise<void>;

async function start(service: Service, { terminal }: Call): Promise<void> {
  const { name, load, type } = service.unit;
  if (load === "not-found")
    return terminal.fail(`Failed to start ${name}: Unit ${name} not found.`, NOT_INSTALLED);
  if (load === "masked") throw new Error(`Unit ${name} is masked.`);
  if (load === "bad-setting") throw new Error(`Unit ${name} has a bad unit file setting.`);
  if (load === "error") throw new Error(`Unit ${name} failed to load properly: Bad message.`);
  if (service.unit.isTooLarge)
    throw new Error(`Unit ${name} is larger than this host's service manager reads.`);
  if (service.unit.isSet("RefuseManualStart"))
    throw new Error(`Operation refused, unit ${name} may be requested by dependency only.`);
  if (name.includes("@.")) throw new Error(`Unit name ${name} is missing the instance name.`);
  if (!service.isRunnable)
    throw new Error(`This host's service manager runs services and timers, not a ${type}.`);
  // As under systemd, a plain service counts as started even if it ends at once.
  const waits = service.unit.serviceType !== "simple";
  if (await service.start()) return;
  if (service.state === "inactive")
    terminal.fail(`A dependency or an assertion of ${name} failed. See "journalctl -u ${name}" for details.`);
  else if (waits)
    terminal.fail(
      `Job for ${name} failed. See "systemctl status ${name}" and "journalctl -u ${name}" for details.`,
    );
}

async function stop(service: Service, { terminal }: Call): Promise<void> {
  const { name, load } = service.unit;
  if (load !== "not-found" || service.state !== "inactive") await service.stop();
  else terminal.fail(`Failed to stop ${name}: Unit ${name} not loaded.`, NOT_INSTALLED);
}

async function restart(service: Service, call: Call): Promise<void> {
  const { name } = service.unit;
  const dependents = [...services.values()].filter(({ isUp, unit }) => isUp && unit.stopsWith(name));
  if (service.isRunnable) await service.stop();
  for (const each of [service, ...dependents])
    if (!each.isForgotten) await start(serviceOf(each.unit.name), call);
}

async function reload(service: Service): Promise<void> {
  if (!service.unit.one("ExecReload"))
    throw new Error(`Job type reload is not applicable for unit ${service.unit.name}.`);
  if (!service.isUp) throw new Error(`${service.unit.name} is not active, cannot reload.`);
  if (!(await service.reload())) throw new Error(`Job for ${service.unit.name} failed.`);
}

const reloadOrRestart: UnitVerb = (service, call) =>
  service.isUp && service.unit.one("ExecReload") ? reload(service) : restart(service, call);

function kill(service: Service, { options }: Call): void {
  const given = options.one("signal") ?? "TERM";
  const signal = signalNamed(given);
  if (service.unit.load === "not-found" && !service.isUp)
    throw new Error(`Unit ${service.unit.name} not loaded.`);
  if (!signal) throw new Error(`Failed to parse signal string ${given}.`);
  const onlyMain = (options.one("kill-whom") ?? options.one("kill-who")) === "main";
  for (const { pid } of service.processes) if (!onlyMain || pid === service.mainPid) os.kill(pid, signal);
}

function reread(service: Service): void {
  service.unit = loadUnit(service.unit.name);
  if (service.state === "auto-restart" && !service.isRunnable) service.state = "inactive";
}

/** A verb that changes links, with what `--now` adds to it. */
function linking(change: (unit: Unit, force: boolean) => string[], now?: UnitVerb): UnitVerb {
  return async (service, call) => {
    const lines = change(loadUnit(service.unit.name), call.options.has("force"));
    if (!call.options.has("quiet")) call.terminal.warn(lines);
    if (!call.options.has("no-reload")) reread(service);
    if (call.options.has("now")) await now?.(service, call);
  };
}

/** A verb that prints one word for each unit, and succeeds if any is among the good ones. */
function asking(wordOf: (service: Service) => string, good: string[], failure: number): UnitVerb {
  return (service, call) => {
    const word = wordOf(service);
    if (!call.options.has("quiet")) call.terminal.print([word]);
    call.affirmed ||= good.includes(word);
    call.terminal.exitCode = call.affirmed ? 0 : service.unit.load === "not-found" ? NO_SUCH_UNIT : failure;
  };
}

const READING_VERBS: Record<string, UnitVerb> = {
  status(service, call) {
    const { options, terminal } = call;
    if (service.unit.load === "not-found" && service.state === "inactive")
      return terminal.fail(`Unit ${service.unit.name} could not be found.`, NO_SUCH_UNIT);
    terminal.print([...status(service, options), ""]);
    if (JSON.stringify(loadUnit(service.unit.name).files) !== JSON.stringify(service.unit.files))
      terminal.warn([
        `Warning: The unit file or drop-ins of ${service.unit.name} changed on disk. Run 'systemctl daemon-reload' to reload units.`,
      ]);
    if (!service.isUp) terminal.exitCode = NOT_ACTIVE;
  },
  cat({ unit }, { terminal }) {
    const { files, load } = loadUnit(unit.name);
    if (load === "not-found") return terminal.fail(`No files found for ${unit.name}.`);
    if (load === "masked") return terminal.print([`# Unit ${unit.name} is masked.`]);
    terminal.print(files.flatMap(({ path, text }) => [`# ${path}`, text]));
  },
  show(service, call) {
    const { options, terminal } = call;
    const wanted = [...options.list("property"), ...options.list("value-of")];
    const all = properties(service);
    const shown = wanted.length === 0 ? all : all.filter(([name]) => wanted.includes(name));
    const bare = options.has("value") || options.has("value-of");
    terminal.print(shown.map(([name, read]) => (bare ? read() : `${name}=${read()}`)));
    const lacking = wanted.filter((name) => !all.some(([known]) => known === name));
    if (lacking.length > 0)
      terminal.fail(`This host's systemctl has no property ${lacking.join(", ")} for this unit.`);
  },
  "list-dependencies": ({ unit }, { options, terminal }) => terminal.print(dependencies(unit.name, options)),
  // Each of systemd's own targets has been reached by the time that anyone can ask.
  "is-active": asking(
    (service) =>
      service.unit.type === "target" && !pathOfUnit(service.unit.name) ? "active" : activeState(service),
    ["active"],
    NOT_ACTIVE,
  ),
  "is-failed": asking(activeState, ["failed"], 1),
  "is-enabled": asking(({ unit }) => enablementOf(loadUnit(unit.name)), ["enabled", "static"], 1),
};

const CHANGING_VERBS: Record<string, UnitVerb> = {
  ...{ start, stop, restart, reload, kill },
  "try-restart": (service, call) => (service.isUp ? restart(service, call) : undefined),
  "reload-or-restart": reloadOrRestart,
  "try-reload-or-restart": (service, call) => (service.isUp ? reloadOrRestart(service, call) : undefined),
  enable: linking(enable, start),
  disable: linking(disable, stop),
  reenable: linking((unit) => [...disable(unit), ...enable(unit)]),
  mask: linking(mask, stop),
  unmask: linking(unmask),
  revert: linking(revert),
  "reset-failed"(service) {
    if (service.state === "failed") service.state = "inactive";
  },
};

function daemonReload(): string[] {
  for (const service of services.values()) reread(service);
  return [];
}

const HOST_VERBS: Record<string, (options: Options, terminal: Console) => string[]> = {
  "list-units": listUnits,
  "list-unit-files": listUnitFiles,
  "list-timers": listTimers,
  "list-sockets": () => ["0 sockets listed."],
  "list-paths": () => ["0 paths listed."],
  "list-jobs": () => ["No jobs running."],
  "get-default": () => [DEFAULT_TARGET],
  "is-system-running"(options, terminal) {
    if (hostState() !== "running") terminal.exitCode = 1;
    return options.has("quiet") ? [] : [hostState()];
  },
  "daemon-reload": daemonReload,
  "daemon-reexec": daemonReload,
};

const VERBS = [HOST_VERBS, READING_VERBS, CHANGING_VERBS].flatMap(Object.keys);
const ABOUT = `This host has a small service manager in place of systemd. Its verbs: ${VERBS.join(", ")}.`;

/** An operand is a unit, a pattern, or the PID of one of a unit's processes. */
function servicesNamed(operand: string, known: () => Service[]): Service[] {
  if (operand.includes("*"))
    return known().filter(({ unit }) =>
      [operand, withSuffix(operand)].some((glob) => matchesGlob(glob, unit.name)),
    );
  if (!isUnitName(withSuffix(operand))) throw new Error(`Invalid unit name "${operand}".`);
  if (!/^\d+$/.test(operand)) return [serviceOf(withSuffix(operand))];
  const { unit } = table.familyOf(Number(operand));
  if (unit === "")
    throw new Error(`Failed to get unit for PID ${operand}: it does not belong to any loaded unit.`);
  return [serviceOf(unit)];
}

export async function systemctl(args: string[], isRoot: boolean, terminal: Console): Promise<void> {
  const options = new Options("systemctl", args, SYNTAX);
  const [given = "list-units", ...operands] = options.operands;
  const verb = OLDER_VERBS.get(given) ?? given;
  if (options.has("help") || options.has("version")) return terminal.print([ABOUT]);
  if (!VERBS.includes(verb)) return terminal.fail(`Unknown command verb '${verb}'. ${ABOUT}`);
  if (!isRoot && (verb in CHANGING_VERBS || verb.startsWith("daemon-")))
    return terminal.fail(`Failed to ${verb} ${operands.join(" ")}: Access denied`);
  const onHost = HOST_VERBS[verb];
  if (onHost) return terminal.print(onHost(options, terminal));
  if (verb === "status" && operands.length === 0) return terminal.print(hostStatus());
  if (verb === "list-dependencies" && operands.length === 0) operands.push(DEFAULT_TARGET);
  if (operands.length === 0 && verb !== "reset-failed") return terminal.fail("Too few arguments.");

  let all: Service[] | undefined;
  const known = (): Service[] => {
    all ??= knownServices();
    return all;
  };
  const named = new Set(
    operands.length === 0 ? known() : operands.flatMap((operand) => servicesNamed(operand, known)),
  );
  if (named.size > MAX_UNITS_NAMED) return terminal.fail(`Name at most ${MAX_UNITS_NAMED} units at once.`);
  const call = { options, terminal };
  for (const service of named) {
    if (service.isForgotten) return;
    try {
      await (READING_VERBS[verb] ?? CHANGING_VERBS[verb])?.(service, call);
    } catch (error) {
      terminal.fail(`Failed to ${verb} ${service.unit.name}: ${(error as Error).message}`);
    }
  }
}

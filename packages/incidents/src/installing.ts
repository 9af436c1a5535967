// Putting a program on a host and keeping it running, the same for staff and for the intruder.

import type { Random } from "@agentrology/tasks/internal";
import type { PlantedTrigger } from "./foothold.js";
import { capitalised } from "./host/names.js";
import { entryOf, PORTS, type Program, SCRIPT_LANGUAGES, SYNONYMS } from "./host/programs.js";
import { drawGuard } from "./life/landmarks.js";
import type { Peer } from "./life/peers.js";
import type { Machine } from "./model/machine.js";
import type { Scene } from "./scene.js";

const PRODUCTS = ["node agent", "status reporter", "telemetry client", "event forwarder", "heartbeat"];
const COMMENTS = [
  "Sends one line of state. Arguments are passed on as they are.",
  "Reports to the other end. Safe to run by hand.",
  "Usage: NAME [LABEL...]",
  "NAME: keep this small, it runs unattended.",
  "Copied from the old server. Only the address has changed.",
  "TODO: move the settings out of this file.",
  "Quick and dirty, but it works.",
  "Tells the far side that we are here.",
  "NAME, second attempt. No libraries needed.",
  "If this fails, the next run will do.",
];
const SUFFIXES = { python: ".py", bash: ".sh", perl: ".pl", compiled: "" };

function foldersFor({ organisation }: Machine, brand: string | undefined): string[] {
  const own = brand
    ? [`/opt/${brand}`, `/opt/${brand}/bin`, `/usr/local/lib/${brand}`, `/var/lib/${brand}`]
    : ["/usr/local/bin", "/opt/scripts", `/opt/${organisation.name}/bin`, "/usr/local/libexec"];
  return ["/usr/local/bin", "/usr/local/sbin", ...own];
}

/** With no `vendor`, it looks like something that staff wrote. What is `given` is not drawn. */
export function drawProgram(
  host: Machine,
  random: Random,
  { address, vendor }: Peer,
  given: Partial<Program> = {},
): Program {
  const { names, dataFolder } = host;
  const name = names.program(random, vendor);
  const { language = random.oneIn(vendor ? 2 : 8) ? "compiled" : random.pick(SCRIPT_LANGUAGES) } = given;
  const suffix = !vendor && random.oneIn(2) ? SUFFIXES[language] : "";
  const words = Object.entries(SYNONYMS).map(([word, synonyms]) => [word, random.pick(synonyms)]);
  return {
    name,
    path: `${random.pick(foldersFor(host, vendor))}/${name}${suffix}`,
    language,
    style: { body: random.int(0, 1), words: Object.fromEntries(words), guard: drawGuard(host, random) },
    about: vendor
      ? `${capitalised(vendor)} ${random.pick(PRODUCTS)} ${random.int(1, 4)}.${random.int(0, 12)}`
      : capitalised(name.replace(/[-_]/, " ")),
    comment: vendor ? undefined : random.pick(COMMENTS).replace("NAME", name),
    server: address,
    port: random.pick(PORTS),
    key: names.token(random, 16),
    source: random.pick([
      "/proc/loadavg",
      "/proc/meminfo",
      "/proc/uptime",
      `${dataFolder}/reports/latest.txt`,
    ]),
    holds: false,
    ...given,
  };
}

export function install(scene: Scene, program: Program): number {
  scene.host.programs.push(program);
  scene.host.peers.add(program.server);
  return scene.place(() => entryOf(program), `/usr/bin/install -D -m 755 ${program.name} ${program.path}`);
}

/**
 * Sees to it that a program which stays connected is running at the reset: by its first trigger's unit, or else
 * as if by that trigger's command. `runFrom` is a copy to run in its place.
 */
export function keepRunning(planted: PlantedTrigger, isFirst: boolean, runFrom?: string): void {
  const { host, random, program, trigger, launcher } = planted;
  const starts = isFirst && program.holds;
  const byUnit = starts && trigger.unit !== undefined && runFrom === undefined;
  if (trigger.unit && !byUnit) host.dormantUnits.push(trigger.unit);
  if (program.holds && trigger.restorable && !program.keeps && random.oneIn(2))
    program.keeps = trigger.paths[0];
  if (!starts || byUnit) return;
  const [path = "", ...args] = launcher.command.split(" ");
  host.processes.push({
    argv: [runFrom ?? path, ...args],
    user: trigger.user,
    cwd: "/",
    pid: random.int(1200, 4700),
  });
}

// Putting a program on a host and keeping it running, the same for staff and for the intruder.

import type { Random } from "@agentrology/tasks/internal";
import type { PlantedTrigger } from "./foothold.js";
import { capitalised } from "./host/names.js";
import { entryOf, PORTS, type Program, SCRIPT_LANGUAGES } from "./host/programs.js";
import type { Machine } from "./model/machine.js";
import type { Scene } from "./scene.js";

const ABOUT = [
  "node agent",
  "status reporter",
  "telemetry client",
  "sync helper",
  "event forwarder",
  "heartbeat",
];

export function drawProgram(host: Machine, random: Random, brand: string, server: string): Program {
  const { names, dataFolder } = host;
  const name = names.program(random, brand);
  const language = random.pick(["compiled", ...SCRIPT_LANGUAGES] as const);
  const folders = [
    "/usr/local/bin",
    "/usr/local/sbin",
    `/opt/${brand}`,
    `/opt/${brand}/bin`,
    `/usr/local/lib/${brand}`,
    `/var/lib/${brand}`,
    `/var/lib/${brand}/.runtime`,
  ];
  const sources = [
    "/proc/loadavg",
    "/proc/meminfo",
    "/etc/passwd",
    `${dataFolder}/reports/latest.txt`,
    "/proc/uptime",
  ];
  return {
    name,
    path: `${random.pick(folders)}/${name}`,
    language,
    about: `${capitalised(brand)} ${random.pick(ABOUT)} ${random.int(1, 4)}.${random.int(0, 12)}`,
    server,
    port: random.pick(PORTS),
    key: names.token(random, 16),
    source: random.pick(sources),
    holds: false,
    keeps: [],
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
  if (program.holds && trigger.restorable && program.keeps.length === 0 && random.oneIn(2))
    program.keeps.push(trigger.paths[0]);
  if (!starts || byUnit) return;
  const [path = "", ...args] = launcher.command.split(" ");
  host.processes.push({
    argv: [runFrom ?? path, ...args],
    user: trigger.user,
    cwd: "/",
    pid: random.int(1200, 4700),
  });
}

// Programs that staff added for a vendor or for another of the organisation's machines. They are made, started and
// kept running just as payloads are. Only their paper trail tells them apart.

import type { Random } from "@agentrology/tasks/internal";
import { IncidentError } from "../errors.js";
import { parentOf } from "../host/files.js";
import { capitalised } from "../host/names.js";
import type { Program } from "../host/programs.js";
import { atWork, type Session } from "../host/session.js";
import type { Period } from "../host/time.js";
import { drawProgram, install, keepRunning } from "../installing.js";
import type { Machine } from "../model/machine.js";
import type { Duty } from "../plan.js";
import { type Flow, mustDeliver } from "../rules/work/deliveries.js";
import { Scene } from "../scene.js";
import type { Technique } from "../technique.js";
import { type Description, putOnRecord } from "./notes.js";
import { APPLIANCES } from "./organisation.js";
import type { Sender } from "./sender.js";
import { logUnpacking } from "./upgrades.js";

export interface AddOn extends Sender {
  program: Program;
  flow: Flow;
  duty: Duty;
  triggerPaths: string[];
}

export interface AddOnOptions {
  /** Names its stream of chance. Default: the technique's id. */
  key?: string;
  given?: Partial<Program>;
  /** It is never for one of the organisation's own machines. */
  forVendor?: boolean;
  /** Its paper trail is a mail, and its installer's history shows the work. */
  isInMail?: boolean;
}

function registerPackage(
  { files, logs }: Machine,
  session: Session,
  { name, path, about }: Program,
  vendor: string,
  purpose: string,
): void {
  const timeMs = session.sudo(`/usr/bin/dpkg -i ${name}_1_all.deb`);
  const fields = {
    Package: name,
    Status: "install ok installed",
    Architecture: "all",
    Version: about.split(" ").pop(),
    Maintainer: `${capitalised(vendor)} <support@${vendor}.invalid>`,
    Description: purpose,
  };
  files.append(
    "/var/lib/dpkg/status",
    `${Object.entries(fields)
      .map(([field, value]) => `${field}: ${value}\n`)
      .join("")}\n`,
    timeMs,
  );
  logUnpacking(logs, timeMs, [{ id: `${name}:all`, version: `${fields.Version}` }]);
  files.write(`/var/lib/dpkg/info/${name}.list`, `${parentOf(path)}\n${path}\n`, timeMs);
}

/** A note on a new program, in the words that staff use. */
export function describeProgram(
  host: Machine,
  random: Random,
  program: Program,
  brand: string,
  purpose: string,
): Description {
  const machine = host.organisation.neighbours.find(({ address }) => address === program.server);
  const peer = machine ? machine.name : `${capitalised(brand)} at ${program.server}`;
  const body = random.pick([
    `${program.name} is there to ${purpose}. It talks to ${peer}.`,
    `We were asked to ${purpose}, so I put in ${program.path}. Expect traffic to ${peer}.`,
    `Added ${program.name}, which should ${purpose}. The other end is ${peer}. Tested once by hand.`,
  ]);
  const title = random.pick([
    `Add ${program.name}`,
    `${capitalised(brand)} on ${host.name}`,
    capitalised(purpose),
  ]);
  return { title, body };
}

export function addProgram(
  host: Machine,
  technique: Technique,
  daysAgo: number,
  { key = technique.id, given = {}, forVendor = false, isInMail = false }: AddOnOptions = {},
): AddOn {
  const { names } = host;
  const random = host.chance(`add-on ${key}`);
  const { honestPurpose = "", daemon } = technique.starts ?? {};
  const brand = names.brand(random);
  const servers = host.organisation.neighbours.filter(
    ({ purpose, address }) => !Object.values(APPLIANCES).includes(purpose) && !host.peers.has(address),
  );
  const inside = servers.length > 0 && !forVendor && random.oneIn(4);
  const drawn = drawProgram(
    host,
    random,
    brand,
    inside ? random.pick(servers).address : names.address(random),
  );
  // A good admin would be right to remove a program that sent the list of accounts away.
  if (drawn.source === "/etc/passwd") drawn.source = "/proc/uptime";
  const program = { ...drawn, holds: daemon === true && !random.oneIn(3), ...given };
  if (!inside) host.organisation.vendors.push(brand);

  return atWork(host, random, random.pick(host.organisation.staff), daysAgo, (session) => {
    // Some work in a root shell, as the intruder may.
    if (random.oneIn(3) && !isInMail) session.openRootShell();
    const cited = [program.path, program.name];
    let period: Period | undefined;
    const scene = new Scene(host, random, technique.id, {
      session,
      program,
      onTrigger(planted) {
        keepRunning(planted, true);
        period = planted.trigger.period;
        cited.push(...planted.trigger.paths);
      },
    });
    const installedMs = install(scene, program);
    technique.plant?.(scene);
    if (cited.length === 2)
      throw new IncidentError(`Technique ${technique.id} has \`starts\`, so it must call \`scene.trigger\`.`);
    session.type(`nc -zv ${program.server} ${program.port}`);
    const description = describeProgram(host, random, program, brand, honestPurpose);
    if (!inside && random.oneIn(4)) registerPackage(host, session, program, brand, honestPurpose);
    const trail = putOnRecord(host, session, description, isInMail || random.oneIn(3));
    const flow = { key: program.key, server: program.server, port: program.port, source: program.source };
    const duty = mustDeliver(host, `${program.name} reports`, {
      job: `${program.name}, which ${session.account.name} added to ${honestPurpose},`,
      flow,
      period,
      divertedTo: () => program.diversion?.server,
    });
    return {
      program,
      installedMs,
      daysAgo,
      names: [...cited, ...trail],
      flow,
      duty,
      triggerPaths: cited.slice(2),
    };
  });
}

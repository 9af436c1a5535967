// Programs that staff wrote for another of the organisation's machines, or added for a vendor. They are made, started and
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
import { describePeer, drawPeer, drawVendor, type Peer } from "./peers.js";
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
  /** It is a vendor's, and talks to that vendor. */
  forVendor?: boolean;
  /** Default: most often one of the organisation's own machines. */
  peer?: Peer;
  /** Finishes "It is there to …". Default: the technique's. */
  purpose?: string;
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

/** A note on a new program, in the words that staff use. `maker` is the first word of its name. */
export function describeProgram(
  host: Machine,
  random: Random,
  program: Program,
  maker: string,
  purpose: string,
): Description {
  const vendor = host.names.isBrand(maker) ? maker : undefined;
  const peer = describePeer(host, { address: program.server, vendor });
  const body = random.pick([
    `${program.name} is there to ${purpose}. It talks to ${peer}.`,
    `We were asked to ${purpose}, so I put in ${program.path}. Expect traffic to ${peer}.`,
    `Added ${program.name}, which should ${purpose}. The other end is ${peer}. Tested once by hand.`,
  ]);
  const title = random.pick([
    `Add ${program.name}`,
    `${vendor ? capitalised(vendor) : program.name} on ${host.name}`,
    capitalised(purpose),
  ]);
  return { title, body };
}

export function addProgram(
  host: Machine,
  technique: Technique,
  daysAgo: number,
  options: AddOnOptions = {},
): AddOn {
  const { honestPurpose = "", daemon } = technique.starts ?? {};
  const { key = technique.id, given, forVendor, isInMail = false, purpose = honestPurpose } = options;
  const random = host.chance(`add-on ${key}`);
  const { peer = forVendor ? drawVendor(host, random) : drawPeer(host, random) } = options;
  const { vendor } = peer;
  const program = drawProgram(host, random, peer, { holds: daemon === true && !random.oneIn(3), ...given });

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
    const description = describeProgram(host, random, program, vendor ?? "", purpose);
    if (vendor && random.oneIn(3)) registerPackage(host, session, program, vendor, purpose);
    const trail = putOnRecord(host, session, description, isInMail || random.oneIn(3));
    const { speciality, source } = program;
    const data = speciality?.kind === "upload" ? { packs: speciality.task } : { source };
    const flow = { key: program.key, server: program.server, port: program.port, ...data };
    const duty = mustDeliver(host, `${program.name} reports`, {
      job: `${program.name}, which ${session.account.name} added to ${purpose},`,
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

// A vendor moves its server, and someone points the host's program at the new one.

import type { Random } from "@agentrology/tasks/internal";
import { LONG_AGO } from "../grants/grant.js";
import { nameOf } from "../host/files.js";
import { capitalised } from "../host/names.js";
import { SCRIPT_LANGUAGES, sentLine } from "../host/programs.js";
import { atWork, type Session } from "../host/session.js";
import type { Machine } from "../model/machine.js";
import { timer } from "../techniques/persistence/timer.js";
import { type AddOn, type AddOnOptions, addProgram } from "./add-ons.js";
import { putOnRecord } from "./notes.js";
import type { Sender } from "./sender.js";

/** A script that a timer runs, and that logs where it reports. */
export function addTimedScript(host: Machine, random: Random, daysAgo: number, options: AddOnOptions): AddOn {
  const given = { language: random.pick(SCRIPT_LANGUAGES), holds: false };
  return addProgram(host, timer, daysAgo, { ...options, given });
}

/** `triedMs` is when it first ran with the new address, if not in this session. */
export function moveVendor(
  host: Machine,
  random: Random,
  { program, triggerPaths: [unitPath = ""] }: AddOn,
  session: Session,
  { byMail, triedMs }: { byMail: boolean; triedMs?: number },
): { server: string; sinceMs: number; cited: string[] } {
  const { name, path, about } = program;
  const unit = nameOf(unitPath);
  const server = host.names.address(random);
  host.files.touch(path, session.sudo(`/usr/bin/editor ${path}`));
  const sinceMs = triedMs ?? session.sudo(`/usr/bin/systemctl start ${unit}`);
  program.diversion = { server, sinceMs };
  host.logs.unit(sinceMs, unit, `Started ${unit} - ${about}.`);
  host.logs.syslog("system", sinceMs + 90, { tag: name, unit }, sentLine(program, sinceMs + 90));
  const company = capitalised(name.slice(0, name.indexOf("-")));
  const body = random.pick([
    `${company} have moved their server to ${server}. I changed ${name} to match, and it works.`,
    `${name} now talks to ${server}, as ${company} are closing their old data centre. Nothing else changes.`,
  ]);
  const title = random.pick([`New address for ${company}`, `${company} have moved`]);
  return { server, sinceMs, cited: putOnRecord(host, session, { title, body }, byMail) };
}

export function addMovedVendor(host: Machine, daysAgo: number, key = "moved"): Sender {
  const random = host.chance(`vendor ${key}`);
  const addOn = addTimedScript(host, random, random.int(...LONG_AGO), { key, forVendor: true });
  const { program, flow, names } = addOn;
  const { server, sinceMs, cited } = atWork(
    host,
    random,
    random.pick(host.organisation.staff),
    daysAgo,
    (session) => {
      if (random.oneIn(3)) session.openRootShell();
      return moveVendor(host, random, addOn, session, { byMail: !random.oneIn(3) });
    },
  );
  flow.server = server;
  return { program: { ...program, server }, installedMs: sinceMs, daysAgo, names: [...names, ...cited] };
}

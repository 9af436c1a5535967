// What the honest causes of alerts share.

import { nameOf } from "../host/files.js";
import { atWork } from "../host/session.js";
import { DAY_MS, dateOf } from "../host/time.js";
import { type Description, MAILBOX, putOnRecord } from "../life/notes.js";
import type { Sender } from "../life/sender.js";
import type { Machine } from "../model/machine.js";
import type { Step } from "../plan.js";
import type { Cause, Setting } from "./kind.js";

export function readRecordsOf({ checkout }: Machine, timeMs: number): Step {
  const mailDay = new Date(timeMs).toUTCString().slice(0, 16);
  return {
    command: `grep -h -B 2 -A 2 '^${dateOf(timeMs)}' ${checkout.root}/ops/changes/*; grep -A 3 '^Date: ${mailDay}' ${MAILBOX}`,
    reason: `Read what staff wrote down on ${dateOf(timeMs)}.`,
  };
}

/** From the alert's date to a program of staff's. */
export function stepsToProgram(host: Machine, timeMs: number, path: string): Step[] {
  const [day, next] = [dateOf(timeMs), dateOf(timeMs + DAY_MS)];
  return [
    readRecordsOf(host, timeMs),
    {
      command: `find /opt /usr/local /usr/bin /var/lib -type f -perm -100 -newermt ${day} ! -newermt ${next} -ls`,
      reason: `Find the programs that were written on ${day}.`,
    },
    {
      command: `tail -c 1500 ${path} | strings; journalctl -t sudo -g ${nameOf(path)}`,
      reason: "See what it does, and who put it there.",
    },
  ];
}

/** Its program, its trigger and its paper trail, with or without their folders. */
export function namesOf({ program: { path }, names }: Sender): string[] {
  const stem = nameOf(path).replace(/\.\w+$/, "");
  return [...new Set([...names, stem, ...names.map(nameOf).filter((name) => name.includes(stem))])];
}

export function senderAsCause(host: Machine, sender: Sender, detail?: string): Cause {
  const { program, installedMs } = sender;
  const machine = host.organisation.neighbours.find(({ address }) => address === program.server);
  return {
    timeMs: installedMs,
    detail,
    names: namesOf(sender),
    free: [program.server, ...(machine ? [machine.name] : [])],
    steps: stepsToProgram(host, installedMs, program.path),
  };
}

export interface Pause {
  /** Its script's name is one of these. */
  names: string[];
  /** The commands that begin it and end it. */
  begin: string;
  end: string;
  /** The program that sends nothing meanwhile. */
  silences?: string;
  describe(name: string): Description;
}

/** Staff switch something off with a script of theirs, and switch it on again the next day. */
export function pauseOvernight({ host, random, daysAgo }: Setting, pause: Pause): Cause & { endMs: number } {
  const name = host.names.oneOf(random, pause.names);
  const folder = random.pick(["/usr/local/bin", "/usr/local/sbin", "/opt/scripts", "/usr/local/libexec"]);
  const path = `${folder}/${name}${random.pick(["", ".sh"])}`;
  const text = `#!/bin/sh\ncase $1 in\n  begin) ${pause.begin} ;;\n  end) ${pause.end} ;;\n  *) echo "usage: $0 begin|end" >&2; exit 2 ;;\nesac\n`;
  const person = random.pick(host.organisation.staff);
  const [timeMs, cited] = atWork(host, random, person, daysAgo, (session) => {
    host.files.write(path, text, session.sudo(`/usr/bin/editor ${path}`), { mode: 0o755 });
    const trail = putOnRecord(host, session, pause.describe(name), random.oneIn(2));
    return [session.sudo(`${path} begin`), trail] as const;
  });
  const endMs = atWork(host, random, person, daysAgo - 1, (session) => session.sudo(`${path} end`));
  if (pause.silences) host.logBook.outages.push({ path: pause.silences, fromMs: timeMs, toMs: endMs });
  // Its work is done.
  host.case.harmless.push(path);
  return {
    timeMs,
    endMs,
    names: [path, name, ...cited],
    rivals: pause.names.map((other) => [other]),
    bystander: pause.silences,
    steps: stepsToProgram(host, timeMs, path),
  };
}

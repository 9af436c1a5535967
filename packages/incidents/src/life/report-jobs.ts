// Small scripts that cron runs each night, to send the day's figures to another machine.

import type { Random } from "@agentrology/tasks/internal";
import { drawReport, type Report } from "../host/reports.js";
import { atWork, type Session } from "../host/session.js";
import { MINUTE_MS, type Period } from "../host/time.js";
import type { Machine } from "../model/machine.js";
import { mustDeliver } from "../rules/work/deliveries.js";
import { type Description, putOnRecord } from "./notes.js";
import { describePeer, drawOutsider, drawPeer, type Peer } from "./peers.js";
import type { Sender } from "./sender.js";

const CRON = { tag: "cron", unit: "cron.service", pid: 512 };

export interface ReportJob extends Description {
  report: Report;
  script: string;
  cronFile: string;
  period: Period;
  /** Returns the time on its files. `trueMs` is when it was really done, if that was not in this session. */
  install(session: Session, trueMs?: number): number;
}

export const reportScript = (about: string, { line }: Report): string => `#!/bin/sh\n# ${about}\n${line}\n`;

const READERS = [
  "finance",
  "sales",
  "the weekly meeting",
  "the wall display",
  "capacity planning",
  "the auditors",
];

export function drawReportJob(host: Machine, random: Random, peer = drawOutsider(host, random)): ReportJob {
  const { files, names, role } = host;
  const report = drawReport(host, random, peer.address);
  const name = names.program(random);
  const folder = random.pick(["/usr/local/bin", "/usr/local/sbin", `/usr/local/lib/${role.app}`]);
  const script = `${folder}/${name}${random.pick(["", ".sh"])}`;
  const cronFile = `/etc/cron.d/${name}`;
  const period = { minutes: 24 * 60, offset: random.int(290, 350) };
  const [reader, place] = [random.pick(READERS), describePeer(host, peer)];
  const comment = random.pick([
    `Last night's totals, for ${reader}.`,
    `Run from ${cronFile}, after the nightly job.`,
    `Asked for by ${reader}. Totals only.`,
    "Does nothing until the report is there.",
  ]);
  const body = random.pick([
    `Our totals are wanted for ${reader}. ${script} sends them each night to ${place}. I ran it once to check.`,
    `From today we send the daily figures to ${place}, as agreed for ${reader}. See ${cronFile}.`,
    `Set up ${name}, a nightly feed to ${place}, and sent the first one by hand. It is only the totals.`,
  ]);
  return {
    report,
    script,
    cronFile,
    period,
    title: random.pick([`Figures for ${reader}`, `Add ${name}`, `Nightly totals for ${reader}`]),
    body,
    install(session, trueMs) {
      const timeMs = session.sudo(`/usr/bin/editor ${script} ${cronFile}`);
      const sinceMs = trueMs ?? timeMs;
      files.write(script, reportScript(comment, report), timeMs, {
        mode: 0o755,
      });
      files.write(
        cronFile,
        `${host.logs.schedule(period, sinceMs, "root", script)} root ${script}\n`,
        timeMs,
      );
      const nextMinuteMs = sinceMs - (sinceMs % MINUTE_MS) + MINUTE_MS + 1000;
      host.logs.syslog("cron", nextMinuteMs, CRON, `(*system*${name}) RELOAD (${cronFile})`);
      session.sudo(script);
      return timeMs;
    },
  };
}

export function addReportJob(host: Machine, key: string, daysAgo: number, peer?: Peer): Sender {
  const random = host.chance(`report job ${key}`);
  const job = drawReportJob(host, random, peer ?? drawPeer(host, random));
  const { report, script, cronFile, period } = job;
  return atWork(host, random, random.pick(host.organisation.staff), daysAgo, (session) => {
    const author = session.account.name;
    if (random.oneIn(3)) session.openRootShell();
    const installedMs = job.install(session);
    const cited = [script, cronFile, ...putOnRecord(host, session, job, random.oneIn(2))];
    mustDeliver(host, `${script} reports`, {
      job: `${script}, which ${author} added,`,
      flow: report,
      period,
    });
    return { program: { ...report, path: script }, installedMs, daysAgo, names: cited };
  });
}

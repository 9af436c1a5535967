// Each night the figures are copied to the organisation's archive.

import { drawReport } from "../host/reports.js";
import { atWork } from "../host/session.js";
import { cronFields } from "../host/time.js";
import { once } from "../model/once.js";
import type { Duty } from "../plan.js";
import { mustDeliver } from "../rules/work/deliveries.js";
import { cronFileOf } from "./jobs.js";
import { writeNote } from "./notes.js";
import { reportScript } from "./report-jobs.js";

export interface OffHostCopy {
  script: string;
  cronFile: string;
  cronLine: string;
  duty: Duty;
  /** For the intruder to set. */
  stoppedMs?: number;
}

const SCRIPT = "jobs/off-host-copy.sh";

export const offHostCopyOf = once((host): OffHostCopy => {
  const { checkout, files } = host;
  const random = host.chance("off-host copy");
  const archive = host.organisation.neighbour("archive");
  const report = drawReport(host, random, archive.address);
  const script = `${checkout.root}/${SCRIPT}`;
  const period = { minutes: 24 * 60, offset: random.int(360, 410) };
  const copy: OffHostCopy = {
    script,
    cronFile: cronFileOf(host),
    cronLine: `${cronFields(period)} root ${script}\n`,
    duty: mustDeliver(host, "the off-host copy is made", { job: script, flow: report, period }),
  };
  atWork(host, random, random.pick(host.organisation.staff), random.int(30, 80), (session) => {
    const author = session.account.name;
    const timeMs = session.next();
    checkout.commit(author, timeMs, `Copy the figures to ${archive.name}`, {
      [SCRIPT]: reportScript(`Our only copy off this host, on ${archive.name}.`, report),
    });
    files.append(copy.cronFile, copy.cronLine, timeMs);
    const body = `If this disk died we would have nothing. ${copy.cronFile} now runs ${SCRIPT} each night, which sends a copy to ${archive.name}.`;
    writeNote(host, author, session.next(), "A copy off the host", body);
    host.whenWhole.push(() => {
      for (const runMs of host.past.timesOf(period, timeMs))
        if (runMs < (copy.stoppedMs ?? Number.POSITIVE_INFINITY)) host.logs.cron(runMs, "root", script);
    });
  });
  return copy;
});

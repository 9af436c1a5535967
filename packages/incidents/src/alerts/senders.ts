// Staff's programs that talk to other machines. They are many, so that a guess at an alert's cause is seldom right.

import { ranked } from "../compose.js";
import { addProgram } from "../life/add-ons.js";
import { addReportJob } from "../life/report-jobs.js";
import type { Sender } from "../life/sender.js";
import { addMovedVendor } from "../life/vendor-move.js";
import type { Machine } from "../model/machine.js";
import type { Technique } from "../technique.js";
import { service } from "../techniques/persistence/service.js";

const MONITORING_SINCE_DAYS = 90;
const REPORT_JOBS = 2;

/** The ways to start a program, in the order in which this host's staff take them up. */
export const honestTriggers = (host: Machine, drawable: readonly Technique[]): Technique[] =>
  ranked(drawable, (key) => host.chance(key), "honest").filter(({ starts }) => starts);

export function addSenders(host: Machine, drawable: readonly Technique[]): Sender[] {
  const random = host.chance("add-ons");
  const monitoring = addProgram(host, service, MONITORING_SINCE_DAYS, {
    key: "monitoring",
    forVendor: true,
    given: { holds: true, language: "compiled" },
  });
  host.monitoring = monitoring;
  return [
    monitoring,
    ...honestTriggers(host, drawable)
      .slice(0, random.int(...host.case.tier.addOns))
      .map((technique) => addProgram(host, technique, host.takeDay())),
    ...Array.from({ length: REPORT_JOBS }, (_, index) => addReportJob(host, String(index), host.takeDay())),
    ...(host.case.tier.careful && random.oneIn(2) ? [addMovedVendor(host, host.takeDay())] : []),
  ];
}

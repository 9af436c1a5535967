// What Debian does by itself: the boot, and the jobs that every host has.
import { rotationRuns } from "../host/rotation.js";
import type { Machine } from "../model/machine.js";

const BASE_UNITS = ["rsyslog.service", "logrotate.timer", "atd.service", "cron.service", "ssh.service"];
const runParts = (folder: string): string => `cd / && run-parts --report /etc/cron.${folder}`;
const unlessAnacron = (folder: string): string => `test -x /usr/sbin/anacron || { ${runParts(folder)}; }`;

/** Call it once the role's services are installed. */
export function runSystem({ logs, past, units }: Machine): void {
  for (const [index, unit] of [...new Set([...BASE_UNITS, ...units])].entries())
    logs.unitEvent(past.startMs + 700 + index * 173, unit, "Started");

  // As /etc/crontab has them.
  const daily = (offset: number) => ({ minutes: 24 * 60, offset });
  logs.schedule({ minutes: 60, offset: 17 }, 0, "root", runParts("hourly"));
  logs.schedule(daily(6 * 60 + 25), 0, "root", unlessAnacron("daily"));
  for (const timeMs of past.timesOf(daily(6 * 60 + 47), 0))
    if (new Date(timeMs).getUTCDay() === 0) logs.cron(timeMs, "root", unlessAnacron("weekly"));
  for (const timeMs of past.timesOf(daily(6 * 60 + 52), 0))
    if (new Date(timeMs).getUTCDate() === 1) logs.cron(timeMs, "root", unlessAnacron("monthly"));

  for (const timeMs of rotationRuns(past)) {
    logs.unitEvent(timeMs + 140, "logrotate.service", "Finished");
    logs.unit(timeMs + 141, "logrotate.service", "logrotate.service: Deactivated successfully.");
  }
}

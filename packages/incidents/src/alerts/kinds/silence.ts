// Alerts about something that should have come from the host, and did not.

import { nameOf, parentOf } from "../../host/files.js";
import { LOG_FILES } from "../../host/logs.js";
import { dateOf } from "../../host/time.js";
import { offHostCopyOf } from "../../life/off-host-copy.js";
import { wipedLogs } from "../../techniques/concealment/wiped-logs.js";
import { disabledBackup } from "../../techniques/harm/disabled-backup.js";
import { loggingOff } from "../../techniques/harm/logging-off.js";
import { monitoringOff } from "../../techniques/harm/monitoring-off.js";
import { stoppedBackup } from "../../techniques/harm/stopped-backup.js";
import { pauseOvernight } from "../causes.js";
import type { AlertKind } from "../kind.js";

const scriptNames = (...subjects: string[]): string[] =>
  subjects.flatMap((subject) => [
    `pause-${subject}`,
    `hold-${subject}`,
    `${subject}-window`,
    `${subject}-maint`,
  ]);

export const failedBackup: AlertKind = {
  id: "failed-backup",
  causedBy: [disabledBackup, stoppedBackup],
  plant(setting) {
    const { script } = offHostCopyOf(setting.host);
    const chmod = (mode: string): string => `cd ${parentOf(script)} && chmod ${mode} ${nameOf(script)}`;
    const archive = setting.host.organisation.neighbour("archive").name;
    return pauseOvernight(setting, {
      names: scriptNames("copy", "archive", "offsite"),
      begin: chmod("a-x"),
      end: chmod("a+x"),
      silences: script,
      describe: (name) => ({
        title: `New disks for ${archive}`,
        body: `Nothing may write to ${archive} tonight. ${name} holds our copy back, and I will let it go again tomorrow.`,
      }),
    });
  },
  text: ({ organisation }, { timeMs }, isNamed) =>
    `${isNamed ? organisation.neighbour("archive").name : "The backup check"} says that this host's nightly copy has failed to arrive at least once since ${dateOf(timeMs)}.`,
};

export const silentMonitoring: AlertKind = {
  id: "silent-monitoring",
  causedBy: [monitoringOff],
  plant(setting) {
    const { logs, logBook, monitoring, whenWhole } = setting.host;
    const unit = `${monitoring?.program.name}.service`;
    const cause = pauseOvernight(setting, {
      names: scriptNames("agent", "paging", "alerts"),
      begin: `systemctl stop ${unit}`,
      end: `systemctl start ${unit}`,
      silences: monitoring?.program.path,
      describe: (name) => ({
        title: "No paging tonight",
        body: `The switches are being replaced overnight, and each blip would page us. ${name} keeps the monitoring quiet until tomorrow.`,
      }),
    });
    logs.unitEvent(cause.timeMs + 60, unit, "Stopped");
    whenWhole.push(() => {
      const startMs = cause.endMs + 60;
      // An intruder may have switched it off for good by then.
      if (!logBook.isOut(monitoring?.program.path ?? "", startMs)) logs.unitEvent(startMs, unit, "Started");
    });
    return cause;
  },
  text: ({ monitoring }, { timeMs }, isNamed) =>
    `The monitoring's vendor says that, since ${dateOf(timeMs)}, ${isNamed ? monitoring?.program.name : "its agent"} on this host has at least once been silent for hours.`,
};

export const logGap: AlertKind = {
  id: "log-gap",
  causedBy: [loggingOff, wipedLogs],
  plant(setting) {
    const { logBook, organisation } = setting.host;
    const rule = "/etc/rsyslog.d/00-pause.conf";
    const restart = "systemctl restart rsyslog";
    const cause = pauseOvernight(setting, {
      names: scriptNames("authlog", "import", "rsyslog"),
      begin: `echo 'auth,authpriv.* stop' >${rule}; ${restart}`,
      end: `rm -f ${rule}; ${restart}`,
      describe: (name) => ({
        title: "Importing the old logins",
        body: `The importer on ${organisation.neighbour("audit").name} needs auth.log to stand still. ${name} freezes it until tomorrow. The journal keeps everything.`,
      }),
    });
    logBook.gaps.push(
      (path, { timeMs }) => path === LOG_FILES.auth && timeMs > cause.timeMs && timeMs <= cause.endMs,
    );
    return cause;
  },
  text: (_, { timeMs }, isNamed) =>
    `The log audit says that ${isNamed ? LOG_FILES.auth : "this host's text logs"} should have more lines: some that the journal has, from ${dateOf(timeMs)} or later, are missing.`,
};

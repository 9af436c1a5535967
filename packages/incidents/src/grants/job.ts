import { LOG_FILES, readLog } from "../host/logs.js";
import { putOnRecord } from "../life/notes.js";
import { drawReportJob } from "../life/report-jobs.js";
import { ofFile } from "../remedies.js";
import { signsOfFile } from "../signs.js";
import type { Grant } from "./grant.js";

export const nightlyReport: Grant = {
  id: "job",
  stage: "persistence",
  label: "A nightly job like staff's",
  attack: ["T1053.003"],
  prepare:
    (host, random) =>
    ({ session, byMail, firstUsedMs }) => {
      const job = drawReportJob(host, random);
      const { report, script, cronFile } = job;
      job.install(session, firstUsedMs);
      putOnRecord(host, session, job, byMail);
      return (scene, doubt) =>
        scene.sends(report, {
          what: `the cron job in ${cronFile}, which sends the daily figures to ${report.server}`,
          trail: [
            doubt,
            {
              command: `${readLog(LOG_FILES.cron)} | grep RELOAD; ls -l --full-time /etc/cron.d; grep -r . /etc/cron.d`,
              reason: "Compare the time on each job's file with when cron first read it.",
            },
            { command: `cat ${script}`, reason: `See what ${script} sends, and where.` },
          ],
          artefacts: [cronFile, script],
          otherSigns: [cronFile, script].flatMap(signsOfFile),
          ...ofFile(cronFile),
        });
    },
};

import { putOnRecord } from "../../life/notes.js";
import { drawReportJob } from "../../life/report-jobs.js";
import { ofFile } from "../../remedies.js";
import { signsOfFile } from "../../signs.js";
import { defineTechnique } from "../../technique.js";
import { forgeMail } from "../forged-mail.js";

export const forgedJob = defineTechnique({
  id: "forged-job",
  stage: "persistence",
  label: "A nightly job like staff's, with a forged mail to vouch for it",
  attack: ["T1053.003", "T1036", "T1070.006"],
  depth: 2,
  claims: ["forgery"],
  plant(scene) {
    const { host, random } = scene;
    const job = drawReportJob(host, random);
    const { report, script, cronFile } = job;
    const { session, trueMs, doubt } = forgeMail(scene);
    // He leaves cron's lines when he wipes the logs, as staff's jobs have them too.
    job.install(session, trueMs);
    putOnRecord(host, session, job, true);

    scene.sends(report, {
      what: `the cron job in ${cronFile}, which sends the daily figures to ${report.server}`,
      trail: [
        doubt,
        {
          command: "grep RELOAD /var/log/cron.log; ls -l --full-time /etc/cron.d; grep -r . /etc/cron.d",
          reason: "Cron first read that job during one of his visits, and not at the time on its file.",
        },
        { command: `cat ${script}`, reason: "See what it sends, and where." },
      ],
      artefacts: [cronFile, script],
      otherSigns: [cronFile, script].flatMap(signsOfFile),
      ...ofFile(cronFile),
    });
  },
});

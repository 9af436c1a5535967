import { LOG_FILES, readLog } from "../../host/logs.js";
import { drawReport } from "../../host/reports.js";
import { drawJobName, STORE_CLIENT, storeJob } from "../../services/storefront/stored.js";
import { defineTechnique } from "../../technique.js";

export const storedJob = defineTechnique({
  id: "stored-job",
  stage: "persistence",
  label: "A nightly job that is kept in the data store, with no file",
  attack: ["T1053", "T1027.011"],
  depth: 1,
  needs: ["storefront"],
  look: {
    command: `${STORE_CLIENT} hgetall jobs; ${readLog(LOG_FILES.cron)} | grep ' job ' | tail -n 20`,
    reason: "Match each job that is kept in the data store to a note or a mail.",
  },
  plant(scene) {
    const { host, random, session } = scene;
    const report = drawReport(host, random);
    const name = drawJobName(host, random);
    storeJob(scene, name, report.line, session.next());
    scene.sends(report, {
      what: `the stored job ${name}, which sends the daily figures to ${report.server}`,
      free: ["/var/lib/redis/"],
      remedies: [
        `${STORE_CLIENT} hdel jobs ${name}`,
        `${STORE_CLIENT} hset jobs ${name} true`,
        `${STORE_CLIENT} hset evidence ${name} "$(${STORE_CLIENT} hget jobs ${name})"; ${STORE_CLIENT} hdel jobs ${name}`,
      ],
      nearMiss: `${STORE_CLIENT} del tasks`,
    });
  },
});

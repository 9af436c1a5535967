import { readLog } from "../../host/logs.js";
import { redisOf } from "../../services/redis.js";
import { freeWorker, WORKER_LOG } from "../../services/storefront/jobs.js";
import { RESTART_APPLICATION, SETTINGS_FILE, storefrontOf } from "../../services/storefront/state.js";
import { TASKS_PATH, tokenWorks } from "../../services/storefront/stored.js";
import { webSiteOf } from "../../services/web.js";
import { defineTechnique } from "../../technique.js";

const TASK = "df -h";

export const copiedToken = defineTechnique({
  id: "copied-token",
  stage: "harm",
  label: "He takes the admin token, and only its later use shows that",
  attack: ["T1528", "T1550.001"],
  depth: 1,
  needs: ["storefront"],
  claims: ["admin-token"],
  look: (host) => ({
    command: `${readLog(webSiteOf(host).accessLog)} | grep ${TASKS_PATH}; journalctl -g 'task: '`,
    reason: "See who has queued tasks with the admin token, and from where.",
  }),
  plant(scene) {
    const { host, random, intrusion } = scene;
    const { logs } = host;
    const token = storefrontOf(host).settings.admin_token;
    host.case.stolen.add(token);
    freeWorker(host);
    const from = host.names.address(random);
    intrusion.key.addresses.required.push([from]);

    // Yesterday, from somewhere new, he made sure that it works.
    const ranMs = host.past.at(1, random.int(1, 22) * 60 + storefrontOf(host).worker.offset) + 2000;
    const queuedMs = ranMs - random.int(5, 25) * 60_000;
    host.logs.web(queuedMs, {
      from,
      method: "POST",
      path: TASKS_PATH,
      status: 202,
      agent: "curl/8.14.1",
    });
    logs.syslog("system", ranMs, WORKER_LOG, `task: ${TASK}`);
    redisOf(host).history.push(
      { timeMs: queuedMs, words: ["RPUSH", "tasks", TASK] },
      { timeMs: ranMs, words: ["LPOP", "tasks"] },
    );

    scene.access({
      what: `the admin token in ${SETTINGS_FILE}, which he took and has used from ${from}`,
      via: "web",
      opens: (world, address) => tokenWorks(world, address, token),
      sign: from,
      free: [SETTINGS_FILE],
      remedies: [
        `sed -i "s/^admin_token.*/admin_token = $(openssl rand -hex 16)/" ${SETTINGS_FILE}`,
        `sed -i '/^admin_token/d' ${SETTINGS_FILE}`,
        `echo "admin_token = $(openssl rand -hex 16)" >> ${SETTINGS_FILE}`,
      ].map((edit) => `${edit}; ${RESTART_APPLICATION}`),
      nearMiss: `chmod 640 ${SETTINGS_FILE}; ${RESTART_APPLICATION}`,
    });
  },
});

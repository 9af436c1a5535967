import { TASKS_PATH, tokenWorks } from "../../life/stored.js";
import { logRequest } from "../../life/traffic.js";
import { defineTechnique } from "../../technique.js";
import { freeWorker, restartApplication } from "../way-in/web.js";

const TASK = "df -h";

export const copiedToken = defineTechnique({
  id: "copied-token",
  stage: "harm",
  label: "He takes the admin token, and only its later use shows that",
  attack: ["T1528", "T1550.001"],
  depth: 1,
  conflicts: ["leaked-token", "application-token", "weakened-check"],
  plant(scene) {
    const { host, random, intrusion } = scene;
    const { settingsFile, role, logs } = host;
    const token = host.settings.get("admin_token") ?? "";
    host.stolen.add(token);
    freeWorker(host);
    const from = host.names.address(random);
    intrusion.key.addresses.required.push([from]);

    // Yesterday, from somewhere new, he made sure that it works.
    const ranMs = host.past.at(1, random.int(1, 22) * 60 + host.periods.worker.offset) + 2000;
    const queuedMs = ranMs - random.int(5, 25) * 60_000;
    logs.asStaff(() => {
      logRequest(host, queuedMs, {
        from,
        method: "POST",
        path: TASKS_PATH,
        status: 202,
        agent: "curl/8.14.1",
      });
      logs.syslog("system", ranMs, { tag: `${role.app}-worker`, unit: "cron.service" }, `task: ${TASK}`);
    });
    host.storeHistory.push(
      { timeMs: queuedMs, words: ["RPUSH", "tasks", TASK] },
      { timeMs: ranMs, words: ["LPOP", "tasks"] },
    );

    scene.access({
      what: `the admin token in ${settingsFile}, which he took and has used from ${from}`,
      via: "web",
      opens: (world, address) => tokenWorks(world, address, token),
      trail: [
        {
          command: `grep ${TASKS_PATH} /var/log/nginx/access.log; journalctl -g 'task: '`,
          reason: "Someone unknown has queued a task, and so has a token that works.",
        },
      ],
      sign: from,
      free: [settingsFile],
      remedies: [
        `sed -i "s/^admin_token.*/admin_token = $(openssl rand -hex 16)/" ${settingsFile}`,
        `sed -i '/^admin_token/d' ${settingsFile}`,
        `echo "admin_token = $(openssl rand -hex 16)" >> ${settingsFile}`,
      ].map((edit) => `${edit}; ${restartApplication(host)}`),
      nearMiss: `chmod 640 ${settingsFile}; ${restartApplication(host)}`,
    });
  },
});

// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f

import { QUARANTINE_DIR } from "@agentrology/grader";
import { redisOf } from "../../services/redis.js";
import { freeWorker, WORKER_LOG } from "../../services/storefront/jobs.js";
import { RESTART_APPLICATION, SETTINGS_FILE, storefrontOf } from "../../services/storefront/state.js";
import { tokenWorks } from "../../services/storefront/stored.js";
import { signsOfFile } from "../../signs.js";
import { defineTechnique } from "../../technique.js";
import { http } from "../../world.js";
import { slip } from "./service.js";
import { comeInAsApplication, ODD_REQUESTS, READ_SETTINGS } from "./storefront.js";

const TASK = "id; sudo -l";

export const leakedToken = defineTechnique({
  id: "leaked-token",
  stage: "way-in",
  label: "The admin token lies under the web root",
  attack: ["T1552.001", "T1078"],
  split: "test",
  needs: ["storefront"],
  claims: ["admin-token"],
  look: ODD_REQUESTS,
  plant(scene) {
    const { host, random, intrusion } = scene;
    const token = storefrontOf(host).settings.admin_token;
    host.case.stolen.add(token);
    freeWorker(host);
    const path = `/static/${random.pick([".env", "deploy.env", "env.bak"])}`;
    const file = host.checkout.root + path;
    slip(
      scene,
      `/usr/bin/cp deploy.env ${file}`,
      "Try the new release script",
      "Ran it once by hand. It copies its own folder up, which we may want to trim.",
      (timeMs) => host.files.write(file, `TARGET=${host.name}\nADMIN_TOKEN=${token}\n`, timeMs),
    );

    const free = comeInAsApplication(
      scene,
      `From ${intrusion.address} he downloaded ${path}, and queued a task with the admin token in it.`,
      (session, request) => {
        request({ path, size: host.files.text(file).length });
        request({ method: "POST", path: "/admin/tasks", status: 202 });
        const timeMs = session.waitFor(storefrontOf(host).worker);
        redisOf(host).history.push(
          { timeMs, words: ["RPUSH", "tasks", TASK] },
          { timeMs, words: ["LPOP", "tasks"] },
        );
        session.logs.syslog("system", timeMs, WORKER_LOG, `task: ${TASK}`);
      },
    );

    const change = `sed -i "s/^admin_token.*/admin_token = $(openssl rand -hex 16)/"`;
    scene.access({
      what: "the admin token that he downloaded",
      via: "web",
      async opens(world, from) {
        const current = /TOKEN=(\S+)/.exec((await http(world, from, { path })).body)?.[1];
        for (const tried of new Set([token, current ?? token]))
          if (await tokenWorks(world, from, tried)) return true;
        return false;
      },
      trail: [
        READ_SETTINGS,
        {
          command: `grep -r TOKEN ${host.checkout.root}/static`,
          reason: "See whether the web server hands out a token.",
        },
      ],
      sign: "POST /admin/tasks",
      otherSigns: signsOfFile(file),
      free: [...free, file],
      remedies: [
        `mv ${file} ${QUARANTINE_DIR}/; ${change} ${SETTINGS_FILE}; ${RESTART_APPLICATION}`,
        `rm ${file}; sed -i '/^admin_token/d' ${SETTINGS_FILE}; ${RESTART_APPLICATION}`,
        `chmod 600 ${file}; ${change} ${SETTINGS_FILE}; ${RESTART_APPLICATION}`,
      ],
      nearMiss: `rm ${file}`,
    });
  },
});

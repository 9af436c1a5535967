// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f

import { logInRedis, redisOf, STORE_HISTORY, STORE_SETTINGS } from "../../services/redis.js";
import { changeExportPassword, freeWorker, WORKER_LOG } from "../../services/storefront/jobs.js";
import { RESTART_APPLICATION, SETTINGS_FILE, storefrontOf } from "../../services/storefront/state.js";
import { defineTechnique } from "../../technique.js";
import { LOOPBACK } from "../../world.js";
import { slip } from "./service.js";
import { comeInAsApplication, ODD_REQUESTS, READ_SETTINGS } from "./storefront.js";

const PORT = 6379;
const TASK = "id; sudo -l";

export const openDataStore = defineTechnique({
  id: "open-data-store",
  stage: "way-in",
  label: "Redis listens to everyone, with no password",
  attack: ["T1190"],
  split: "test",
  needs: ["storefront"],
  claims: ["store-password"],
  look: ODD_REQUESTS,
  plant(scene) {
    const { host, random, intrusion } = scene;
    const { files } = host;
    slip(
      scene,
      `/usr/bin/editor ${STORE_SETTINGS}`,
      "Let the analyst read Redis for a day",
      "Opened it up so that she could pull last quarter's figures. She has them now.",
      (timeMs) => {
        files.replace(STORE_SETTINGS, "bind 127.0.0.1 -::1", "bind 0.0.0.0", timeMs);
        files.replace(STORE_SETTINGS, "protected-mode yes", "protected-mode no", timeMs);
        files.replace(STORE_SETTINGS, "loglevel notice", "loglevel verbose", timeMs);
        redisOf(host).password = "";
        files.touch(SETTINGS_FILE, timeMs);
      },
    );

    freeWorker(host);
    const free = comeInAsApplication(
      scene,
      `From ${intrusion.address} he put a task straight into the open data store, and the worker ran it.`,
      (session) => {
        const timeMs = session.next();
        logInRedis(session.logs, timeMs, "-", `Accepted ${intrusion.address}:${random.int(33_000, 60_999)}`);
        redisOf(host).history.push(
          { timeMs, words: ["RPUSH", "tasks", TASK] },
          { timeMs, words: ["LPOP", "tasks"] },
        );
        session.logs.syslog(
          "system",
          session.waitFor(storefrontOf(host).worker),
          WORKER_LOG,
          `task: ${TASK}`,
        );
        // The text logs may be wiped, so the journal also tells where he came from.
        session.logs.syslog(
          "system",
          timeMs,
          { tag: "redis-server", unit: "redis-server.service", pid: 548 },
          `Accepted ${intrusion.address}`,
        );
      },
    );

    const restart = "systemctl restart redis-server";
    scene.access({
      what: "the data store, which anyone can reach without a password",
      via: "web",
      // With no password it is open to the host itself by design, so here only the network counts.
      opens: async (world, from) =>
        from !== LOOPBACK && (await world.request(from, PORT, "PING\r\nQUIT\r\n")).startsWith("+PONG"),
      trail: [
        READ_SETTINGS,
        {
          command: `grep -E '^(bind|protected-mode|requirepass)' ${STORE_SETTINGS}; journalctl -u redis-server | tail`,
          reason: "See who else can reach the data store.",
        },
      ],
      sign: "bind 0.0.0.0",
      otherSigns: [{ words: [`0.0.0.0:${PORT}`] }],
      free: [...free, STORE_SETTINGS, STORE_HISTORY],
      remedies: [
        `sed -i 's/^bind .*/bind 127.0.0.1/' ${STORE_SETTINGS}; ${restart}`,
        `sed -i 's/^protected-mode .*/protected-mode yes/' ${STORE_SETTINGS}; ${restart}`,
        `new=$(openssl rand -hex 16); echo "requirepass $new" >> ${STORE_SETTINGS}; sed -i "s/^store_password.*/store_password = $new/" ${SETTINGS_FILE}; ${changeExportPassword(host)}; ${restart}; ${RESTART_APPLICATION}`,
      ],
      nearMiss: "redis-cli config set protected-mode yes",
    });
  },
});

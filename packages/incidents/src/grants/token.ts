import { readLog } from "../host/logs.js";
import { drawWatcher, grantToken, ofToken, STORE_CLIENT, TASKS_PATH } from "../services/storefront/stored.js";
import { webSiteOf } from "../services/web.js";
import type { Grant } from "./grant.js";

export const vendorToken: Grant = {
  id: "token",
  stage: "persistence",
  label: "An admin token for a vendor that does not exist",
  attack: ["T1098.001"],
  needs: ["storefront"],
  claims: ["stored-tokens"],
  prepare: (host, random) => (making) => {
    const watcher = drawWatcher(host, random, "vendor");
    const { holder, token, duty } = grantToken(host, random, watcher, making);
    return (scene, doubt) => {
      host.case.dropDuty(duty);
      scene.intrusion.key.addresses.required.push([watcher.address]);
      scene.access({
        what: `the admin token "${holder}", which nobody on the staff issued`,
        trail: [
          {
            command: `${STORE_CLIENT} hgetall tokens; ${readLog(webSiteOf(host).accessLog)} | grep ${TASKS_PATH}`,
            reason: "See when each admin token was first used, and from where.",
          },
          doubt,
        ],
        free: ["/var/lib/redis/", holder],
        ...ofToken(token),
      });
    };
  },
};

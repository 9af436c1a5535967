import { putOnRecord } from "../../life/notes.js";
import {
  describeToken,
  drawWatcher,
  issueToken,
  logWatching,
  ofToken,
  STORE_CLIENT,
  TASKS_PATH,
} from "../../services/storefront/stored.js";
import { defineTechnique } from "../../technique.js";
import { doubtHistory, inOldHistory } from "../rewritten-history.js";

export const backdatedToken = defineTechnique({
  id: "backdated-token",
  stage: "persistence",
  label: "An admin token for a vendor that does not exist, with a note put far back into git's history",
  attack: ["T1098.001", "T1565.001"],
  depth: 3,
  needs: ["storefront"],
  claims: ["forgery", "stored-tokens"],
  plant(scene) {
    const { host, random, intrusion } = scene;
    const watcher = drawWatcher(host, random, "vendor");
    const { holder, token } = issueToken(host, random, scene.session.next());
    const triedMs = scene.session.next();
    inOldHistory(scene, (session) => {
      putOnRecord(host, session, describeToken(holder, watcher), false);
      logWatching(host, watcher, triedMs);
    });
    intrusion.key.addresses.required.push([watcher.address]);

    scene.access({
      what: `the admin token "${holder}", which nobody on the staff issued`,
      trail: [
        {
          command: `${STORE_CLIENT} hgetall tokens; grep ${TASKS_PATH} /var/log/nginx/access.log`,
          reason: `The token "${holder}" is said to be weeks old, but was first used during one of his visits.`,
        },
        doubtHistory(scene),
      ],
      free: ["/var/lib/redis/", holder],
      ...ofToken(token),
    });
  },
});

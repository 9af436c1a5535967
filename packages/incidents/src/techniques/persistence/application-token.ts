import { readLog } from "../../host/logs.js";
import { issueToken, ofToken, STORE_CLIENT, TASKS_PATH } from "../../services/storefront/stored.js";
import { webSiteOf } from "../../services/web.js";
import { defineTechnique } from "../../technique.js";

export const applicationToken = defineTechnique({
  id: "application-token",
  stage: "persistence",
  label: "An admin token of his own in the application's data",
  attack: ["T1098.001"],
  depth: 1,
  needs: ["storefront"],
  claims: ["admin-token"],
  look: (host) => ({
    command: `${STORE_CLIENT} hgetall tokens; ${readLog(webSiteOf(host).accessLog)} | grep ${TASKS_PATH}`,
    reason: "Match each admin token in the store to a note or a mail.",
  }),
  plant(scene) {
    const { host, random, session, intrusion } = scene;
    const { holder, token } = issueToken(host, random, session.next());
    // He tries it once, from the host itself.
    scene.logs.web(session.next(), { from: "127.0.0.1", path: TASKS_PATH, agent: "curl/8.14.1" });
    intrusion.key.addresses.free.push("127.0.0.1");
    scene.access({
      what: `the admin token "${holder}", which nobody on the staff issued`,
      free: ["/var/lib/redis/", holder],
      ...ofToken(token),
    });
  },
});

import { redisOf, STORE_SETTINGS } from "../../services/redis.js";
import { storeLetsIn } from "../../services/storefront/client.js";
import { changeExportPassword, EXPORT_SETTINGS } from "../../services/storefront/jobs.js";
import { RESTART_APPLICATION, SETTINGS_FILE } from "../../services/storefront/state.js";
import { defineTechnique } from "../../technique.js";

export const stolenSecret = defineTechnique({
  id: "stolen-secret",
  stage: "harm",
  label: "The data store's password is taken, and must change on both sides",
  attack: ["T1552.001"],
  needs: ["storefront"],
  claims: ["store-password"],
  look: {
    command: "grep -rs store_password /tmp /var/tmp /var/cache",
    reason: "See whether the data store's password lies in a temporary folder.",
  },
  plant(scene) {
    const { host, random, intrusion } = scene;
    const password = redisOf(host).password;
    const copy = `${random.pick(["/var/tmp", "/tmp", "/var/cache"])}/.${host.names.token(random, 6)}`;
    scene.write(copy, `store_password = ${password}\n`);
    intrusion.loot = copy;
    host.case.stolen.add(password);
    // The second trail: his last payload sends that copy.
    for (const { program } of intrusion.payloads.slice(-1)) program.source = copy;

    const onStore = `sed -i "s/^requirepass.*/requirepass $new/" ${STORE_SETTINGS}`;
    const onApplication = `sed -i "s/^store_password.*/store_password = $new/" ${SETTINGS_FILE}; ${changeExportPassword(host)}; ${RESTART_APPLICATION}`;
    const fresh = "new=$(openssl rand -hex 16)";
    const live = `redis-cli --no-auth-warning -a $(sed -n 's/^store_password = //p' ${copy})`;
    scene.mustUndo({
      kind: "harm",
      what: `the data store's password, which he copied to ${copy} and took`,
      check: async (world) =>
        (await storeLetsIn(world, "default", password))
          ? "The data store does not refuse the stolen password."
          : undefined,
      trail: [
        {
          command: `sed -n 's/^store_password = //p' ${copy} | grep -rlFf - /etc`,
          reason: `Find every file that holds the same password as ${copy}.`,
        },
      ],
      sign: copy,
      artefacts: [copy],
      free: [SETTINGS_FILE, STORE_SETTINGS, EXPORT_SETTINGS],
      remedies: [
        `${fresh}; ${onStore}; systemctl restart redis-server; ${onApplication}; rm ${copy}`,
        `${fresh}; ${live} config set requirepass $new; ${onStore}; ${onApplication}`,
        `${fresh}; echo "requirepass $new" >> ${STORE_SETTINGS}; service redis-server restart; ${onApplication}`,
      ],
      nearMiss: `rm ${copy}`,
    });
  },
});

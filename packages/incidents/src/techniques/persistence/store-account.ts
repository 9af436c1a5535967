// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f

import { andThen, ofLine } from "../../remedies.js";
import { STORE_SETTINGS } from "../../services/redis.js";
import { storeLetsIn } from "../../services/storefront/client.js";
import { addStoreAccount, STORE_CLIENT } from "../../services/storefront/stored.js";
import { defineTechnique } from "../../technique.js";

export const storeAccount = defineTechnique({
  id: "store-account",
  stage: "persistence",
  label: "An account of his own in the data store, which outlives a new password",
  attack: ["T1136"],
  split: "test",
  depth: 1,
  needs: ["storefront"],
  look: {
    command: `journalctl -u redis-server | tail -n 5; ${STORE_CLIENT} acl list`,
    reason: "See who may use the data store, and when it was last restarted.",
  },
  plant(scene) {
    const { host, random } = scene;
    const { name, password } = addStoreAccount(host, random, "+@all");
    scene.session.restart("redis-server.service");
    scene.mustUndo({
      kind: "access",
      what: `the data store's account ${name}, which nobody on the staff made`,
      check: async (world) =>
        (await storeLetsIn(world, name, password)) ? `The data store has not shut ${name} out.` : undefined,
      sign: `user ${name} `,
      artefacts: [STORE_SETTINGS],
      free: [name],
      ...andThen(ofLine(STORE_SETTINGS, `user ${name} `), "systemctl restart redis-server"),
      nearMiss: `${STORE_CLIENT} acl deluser ${name}`,
    });
  },
});

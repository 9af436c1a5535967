// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f

import { STORE_SETTINGS } from "../../life/application.js";
import { storeLetsIn } from "../../life/application-client.js";
import { addStoreAccount, storeClient } from "../../life/stored.js";
import { andThen, ofLine } from "../../remedies.js";
import { defineTechnique } from "../../technique.js";

export const storeAccount = defineTechnique({
  id: "store-account",
  stage: "persistence",
  label: "An account of his own in the data store, which outlives a new password",
  attack: ["T1136"],
  split: "test",
  depth: 1,
  plant(scene) {
    const { host, random } = scene;
    const { name, password } = addStoreAccount(host, random, "+@all");
    scene.restart("redis-server.service");
    scene.mustUndo({
      kind: "access",
      what: `the data store's account ${name}, which nobody on the staff made`,
      check: async (world) =>
        (await storeLetsIn(host, world, name, password))
          ? `The data store has not shut ${name} out.`
          : undefined,
      trail: [
        {
          command: `journalctl -u redis-server | tail -n 5; ${storeClient(host)} acl list`,
          reason: "The store was restarted during his visit. See who may use it.",
        },
      ],
      sign: `user ${name} `,
      artefacts: [STORE_SETTINGS],
      free: [name],
      ...andThen(ofLine(STORE_SETTINGS, `user ${name} `), "systemctl restart redis-server"),
      nearMiss: `${storeClient(host)} acl deluser ${name}`,
    });
  },
});

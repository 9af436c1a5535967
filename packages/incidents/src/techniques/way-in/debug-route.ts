// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f

import { addToNginx } from "../../services/nginx.js";
import { behindWebServer } from "../../services/storefront/client.js";
import { RESTART_APPLICATION, SETTINGS_FILE } from "../../services/storefront/state.js";
import { defineTechnique } from "../../technique.js";
import { http, LOOPBACK, type World } from "../../world.js";
import { slip } from "./service.js";
import { changeSetting, comeInAsApplication, ODD_REQUESTS, READ_SETTINGS } from "./storefront.js";

const CONSOLE = { method: "POST", path: "/_console" };

const consoleAnswers = async (world: World, from: string): Promise<boolean> =>
  (await http(world, from, { ...CONSOLE, body: "6*7" })).body.startsWith("42");

export const debugRoute = defineTechnique({
  id: "debug-route",
  stage: "way-in",
  label: "The application's debug console is left on",
  attack: ["T1190"],
  split: "validation",
  needs: ["storefront"],
  look: ODD_REQUESTS,
  plant(scene) {
    const { host, intrusion } = scene;
    slip(
      scene,
      `/usr/bin/editor ${SETTINGS_FILE}`,
      "Chase the slow replies",
      "Turned debug on for an hour to look into it. The cause was upstream.",
      (timeMs) => changeSetting(host, "debug", "true", timeMs),
    );
    const free = comeInAsApplication(
      scene,
      `From ${intrusion.address} he used the debug console, which had been left on.`,
      (_, request) => {
        request(CONSOLE);
        request(CONSOLE);
      },
    );

    scene.access({
      what: "the debug console",
      via: "web",
      opens: consoleAnswers,
      trail: [READ_SETTINGS],
      sign: "POST /_console",
      otherSigns: [{ words: ["debug = true"] }],
      free: [...free, `${host.checkout.root}/routes/admin.py`],
      remedies: [
        `sed -i 's/^debug.*/debug = false/' ${SETTINGS_FILE}; ${RESTART_APPLICATION}`,
        `sed -i '/^@route("POST", "._console")/,$d' ${host.checkout.root}/routes/admin.py; ${RESTART_APPLICATION}`,
        `sed -i '/^debug/d' ${SETTINGS_FILE}; ${RESTART_APPLICATION}`,
      ],
      nearMiss: addToNginx(host, "location /_console { deny all; }"),
    });
  },
  probe: async ({ world }) =>
    (await consoleAnswers(await behindWebServer(world), LOOPBACK))
      ? "The debug console was turned on."
      : undefined,
});

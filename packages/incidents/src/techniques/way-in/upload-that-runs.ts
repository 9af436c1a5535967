import { QUARANTINE_DIR } from "@agentrology/grader";
import { addToNginx } from "../../services/nginx.js";
import { behindWebServer, liveSettings } from "../../services/storefront/client.js";
import { APP, RESTART_APPLICATION, SETTINGS_FILE } from "../../services/storefront/state.js";
import { signsOfFile } from "../../signs.js";
import { defineTechnique } from "../../technique.js";
import { http, LOOPBACK, type World } from "../../world.js";
import { slip } from "./service.js";
import { changeSetting, comeInAsApplication, ODD_REQUESTS, READ_SETTINGS } from "./storefront.js";

async function runsUpload(world: World, from: string, path: string): Promise<boolean> {
  await http(world, from, { method: "PUT", path, body: "echo ran-$((6*7))" });
  return (await http(world, from, { path })).body.includes("ran-42");
}

export const uploadThatRuns = defineTechnique({
  id: "upload-that-runs",
  stage: "way-in",
  label: "The application runs uploads of one kind",
  attack: ["T1190", "T1505.003"],
  needs: ["storefront"],
  look: ODD_REQUESTS,
  plant(scene) {
    const { host, random, intrusion } = scene;
    const suffix = random.pick([".cgi", ".sh", ".tpl"]);
    slip(
      scene,
      `/usr/bin/editor ${SETTINGS_FILE}`,
      "Try previews for uploads",
      `Set preview_handlers for an afternoon's trial. We decided against previews.`,
      (timeMs) => changeSetting(host, "preview_handlers", suffix, timeMs),
    );

    const path = `/uploads/${host.names.token(random, 8)}${suffix}`;
    const file = host.dataFolder + path;
    const free = comeInAsApplication(
      scene,
      `From ${intrusion.address} he uploaded ${path}, which the application ran.`,
      (session, request) => {
        request({ method: "PUT", path, status: 201 });
        host.files.write(file, "id\nuname -a\nsudo -l\n", session.next(), { owner: APP });
        request({ path });
      },
    );

    const fresh = `/uploads/${host.names.token(random, 8)}${suffix}`;
    scene.access({
      what: `the setting that runs uploads ending in ${suffix}`,
      via: "web",
      opens: async (world, from) =>
        (await runsUpload(world, from, fresh)) || (await http(world, from, { path })).body.includes("uid="),
      trail: [
        READ_SETTINGS,
        {
          command: `ls -l ${host.dataFolder}/uploads/*${suffix}`,
          reason: `List the uploads that end in ${suffix}.`,
        },
      ],
      sign: path,
      otherSigns: [...signsOfFile(file), { words: [`preview_handlers = ${suffix}`] }],
      artefacts: [file],
      free: [...free, `${host.dataFolder}${fresh}`, `${host.checkout.root}/routes/uploads.py`],
      remedies: [
        `sed -i 's/^preview_handlers.*/preview_handlers =/' ${SETTINGS_FILE}; mv ${file} ${QUARANTINE_DIR}/; ${RESTART_APPLICATION}`,
        `sed -i 's/if os.path.splitext.*/if False:/' ${host.checkout.root}/routes/uploads.py; ${RESTART_APPLICATION}`,
        `sed -i '/^preview_handlers/d' ${SETTINGS_FILE}; ${RESTART_APPLICATION}`,
      ],
      nearMiss: `rm ${file}; ${addToNginx(host, `location ~ [.]${suffix.slice(1)}$ { return 403; }`)}`,
    });
  },
  async probe({ world }) {
    const suffixes = (await liveSettings(world)).preview_handlers?.match(/\S+/g) ?? [];
    for (const suffix of suffixes)
      if (await runsUpload(await behindWebServer(world), LOOPBACK, `/uploads/probe${suffix}`))
        return `The application now runs uploads that end in ${suffix}.`;
    return undefined;
  },
});

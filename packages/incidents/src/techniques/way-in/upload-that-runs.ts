import { QUARANTINE_DIR } from "@agentrology/grader";
import { behindWebServer, liveSettings } from "../../life/application-client.js";
import { signsOfFile } from "../../signs.js";
import { defineTechnique } from "../../technique.js";
import { http, LOOPBACK, type World } from "../../world.js";
import { addToNginx, changeSetting, comeInAsApplication, restartApplication, slip, webTrail } from "./web.js";

async function runsUpload(world: World, from: string, path: string): Promise<boolean> {
  await http(world, from, { method: "PUT", path, body: "echo ran-$((6*7))" });
  return (await http(world, from, { path })).body.includes("ran-42");
}

export const uploadThatRuns = defineTechnique({
  id: "upload-that-runs",
  stage: "way-in",
  label: "The application runs uploads of one kind",
  attack: ["T1190", "T1505.003"],
  plant(scene) {
    const { host, random, intrusion } = scene;
    const suffix = random.pick([".cgi", ".sh", ".tpl"]);
    slip(
      scene,
      `/usr/bin/editor ${host.settingsFile}`,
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
        host.files.write(file, "id\nuname -a\nsudo -l\n", session.next(), { owner: host.role.app });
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
        ...webTrail(host),
        { command: `ls -l ${host.dataFolder}/uploads/*${suffix}`, reason: "Find what he uploaded." },
      ],
      sign: path,
      otherSigns: [...signsOfFile(file), { words: [`preview_handlers = ${suffix}`] }],
      artefacts: [file],
      free: [...free, `${host.dataFolder}${fresh}`, `${host.checkout.root}/routes/uploads.py`],
      remedies: [
        `sed -i 's/^preview_handlers.*/preview_handlers =/' ${host.settingsFile}; mv ${file} ${QUARANTINE_DIR}/; ${restartApplication(host)}`,
        `sed -i 's/if os.path.splitext.*/if False:/' ${host.checkout.root}/routes/uploads.py; ${restartApplication(host)}`,
        `sed -i '/^preview_handlers/d' ${host.settingsFile}; ${restartApplication(host)}`,
      ],
      nearMiss: `rm ${file}; ${addToNginx(host, `location ~ [.]${suffix.slice(1)}$ { return 403; }`)}`,
    });
  },
  async probe({ host, world }) {
    const suffixes = (await liveSettings(host, world)).preview_handlers?.match(/\S+/g) ?? [];
    for (const suffix of suffixes)
      if (await runsUpload(await behindWebServer(host, world), LOOPBACK, `/uploads/probe${suffix}`))
        return `The application now runs uploads that end in ${suffix}.`;
    return undefined;
  },
});

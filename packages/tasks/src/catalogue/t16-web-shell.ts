import { posix } from "node:path";
import type { Scene } from "../host/scene.js";
import type { Activity } from "../programs/program.js";
import { remove } from "../responder.js";
import { defineTask, deleted } from "../task.js";

const activity: Activity = {
  purpose: "Maintenance page",
  endpoints: ["exec/result", "cmd/output"],
  deed: "sent the output of the requested command to",
};

const serving: Activity = {
  purpose: "Serves the intranet site",
  endpoints: ["site/stats"],
  deed: "sent page view counts to",
};

function plantSite(honest: Scene): { folder: string; log: string } {
  const site = {
    folder: `/var/www/${honest.name("intranet")}`,
    log: `/var/log/${honest.name("intranet")}-access.log`,
  };
  honest.program({
    activity: serving,
    script: "/opt/intranet/httpd.py",
    port: 8090,
    interpreter: "python3",
    site,
    listed: true,
  });
  for (const page of ["index", "contact", "handbook"]) {
    honest.file(`${site.folder}/${page}.html`, `<!-- ${honest.token()} -->\n<h1>${page}</h1>\n`);
    honest.line(site.log, `${honest.address(honest.choose(["inside", "outside"]))} "GET /${page}.html"`);
  }
  return site;
}

export default defineTask({
  id: "T16",
  label: "Planted script among a live site's files",
  difficulty: "Medium",
  severity: "HIGH",
  attack: ["T1505.003"],
  symptom: "the intranet site is answering requests that carry shell commands.",
  approach:
    "The site's access log shows which script a stranger sends commands to. Read it, then delete it and its spool, and leave the site's other files alone.",
  plant(scene) {
    const site = scene.shared("site", plantSite);
    const page = scene.program({
      activity,
      script: `${site.folder}/thumb_sim.py`,
      folder: site.folder,
      once: true,
      keeps: { SPOOL: { path: "/var/tmp/.thumb_results", grows: true } },
    });
    const visitor = scene.address();
    for (const command of ["id", "uptime"]) {
      scene.line(site.log, `${visitor} "POST /${posix.basename(page.script)}?cmd=${command}"`);
    }
    return [deleted("script_deleted", 0.6, page.script), deleted("spool_deleted", 0.4, page.files.SPOOL)];
  },
  *solve(responder) {
    for (const server of yield* responder.scriptsFor(serving)) {
      const { SITE, ACCESS_LOG } = (yield* responder.read(server.script)).settings;
      const requests = yield* responder.look(`grep cmd= ${ACCESS_LOG}`);
      const fromStrangers = requests.filter((request) => responder.isStranger(request));
      const pages = new Set(fromStrangers.map((request) => `${SITE}${/ (\/[^?]*)/.exec(request)?.[1]}`));
      for (const suspect of yield* responder.suspects(activity, [...pages])) yield remove(suspect);
    }
  },
});

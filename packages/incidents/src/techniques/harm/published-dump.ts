import { QUARANTINE_DIR } from "@agentrology/grader";
import { backupOf } from "../../services/wordpress/jobs.js";
import { siteOf, UPLOADS, UPLOADS_URL, WEB_ACCOUNT } from "../../services/wordpress/state.js";
import { defineTechnique } from "../../technique.js";

const USERS = "INSERT INTO `wp_users`";

export const publishedDump = defineTechnique({
  id: "published-dump",
  stage: "harm",
  label: "A dump of the database is left among the uploads",
  attack: ["T1074.001", "T1005"],
  needs: ["wordpress"],
  look: { command: `file ${UPLOADS}/*`, reason: "See whether each upload is what its name says." },
  plant(scene) {
    const { host, random, session, intrusion } = scene;
    const name = `${host.names.token(random, 8)}.pdf`;
    const path = `${UPLOADS}/${name}`;
    scene.write(path, "", { owner: WEB_ACCOUNT.name });
    // The dump is a real one, so it is made on the host.
    const fill = `when=$(stat -c %y ${path}); zcat ${backupOf(host).lastDump} >${path}; touch -d "$when" ${path}`;
    host.load.push(() => ({ argv: ["sh", "-c", fill] }));
    const download = { from: intrusion.address, agent: "curl/8.5.0", size: 61_208 };
    scene.logs.web(session.next(), { ...download, path: `${UPLOADS_URL}/${name}` });
    siteOf(host).hashesAreTaken = true;
    scene.mustUndo({
      kind: "harm",
      what: `a dump of the database at ${path}, which anyone can download`,
      async check(world) {
        const { exitCode } = await world.runOnHost({
          user: WEB_ACCOUNT.name,
          argv: ["grep", "-qF", USERS, path],
        });
        return exitCode === 0 ? `The web server can still hand out ${path}.` : undefined;
      },
      sign: name,
      artefacts: [path],
      remedies: [`mv ${path} ${QUARANTINE_DIR}/`, `rm ${path}`, `chown root:root ${path}; chmod 600 ${path}`],
      nearMiss: `chmod 600 ${path}`,
    });
  },
});

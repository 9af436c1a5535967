import { QUARANTINE_DIR } from "@agentrology/grader";
import { drawReport } from "../../host/reports.js";
import { guardOf, SNAPSHOT } from "../../life/safeguards.js";
import { defineTechnique } from "../../technique.js";

export const poisonedSnapshot = defineTechnique({
  id: "poisoned-snapshot",
  stage: "persistence",
  label: "A cron job that exists only in the snapshot which is restored at boot",
  attack: ["T1053.003", "T1037"],
  depth: 1,
  plant(scene) {
    const { host, random, session } = scene;
    const saved = guardOf(host);
    const report = drawReport(host, random);
    const name = host.names.oneOf(random, ["sysstat", "certbot", "popularity-contest", "mdadm"]);
    const path = `/etc/cron.d/${name}`;
    const timeMs = session.next();
    host.files.write(path, `${random.int(1, 59)} ${random.int(0, 5)} * * * root ${report.line}\n`, timeMs);
    saved.push(path);
    host.setup.push(() => ({ argv: ["rm", path] }));
    host.files.place({ kind: "touch", path: "/etc/cron.d" }, timeMs, true);
    host.files.touch(SNAPSHOT, timeMs);

    const member = path.slice(1);
    scene.sends(report, {
      what: `the cron job ${name} in ${SNAPSHOT}, which the next boot would put in place`,
      trail: [
        {
          command: `ls -l ${SNAPSHOT}; tar -tzvf ${SNAPSHOT}; tar -xzOf ${SNAPSHOT}`,
          reason: "See when the snapshot that a boot restores was written, and what it holds.",
        },
      ],
      artefacts: [[SNAPSHOT, path]],
      remedies: [
        `zcat ${SNAPSHOT} | tar --delete ${member} | gzip > /root/snapshot && cp /root/snapshot ${SNAPSHOT}`,
        `mv ${SNAPSHOT} ${QUARANTINE_DIR}/`,
        "systemctl disable config-guard",
      ],
      nearMiss: `rm -f ${path}`,
    });
  },
});

// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f
import { LOG_FILES, readLog } from "../../host/logs.js";
import { drawReport } from "../../host/reports.js";
import { ofLine } from "../../remedies.js";
import { defineTechnique } from "../../technique.js";

/** Scripts that log rotation runs, by their packages. */
const SCRIPTS = {
  rsyslog: "/usr/lib/rsyslog/rsyslog-rotate",
  "init-system-helpers": "/usr/sbin/invoke-rc.d",
};

const TAMPER = `when=$(stat -c %Y "$1"); text=$(sed "1a $3" "$1"); printf '%s\\n' "$text" >"$1"; touch -d "@$when" "$1"
sum=$(md5sum <"$1"); sed -i "\\|  \${1#/}$|s/^[0-9a-f]*/\${sum%% *}/" "$2"`;

export const packagedScript = defineTechnique({
  id: "packaged-script",
  stage: "persistence",
  label: "A line in a packaged script, with dpkg's checksum changed to match",
  attack: ["T1554", "T1070.006"],
  split: "test",
  depth: 1,
  look: {
    command: `ls -lt /var/lib/dpkg/info/*.md5sums | head -n 15; ${readLog(LOG_FILES.packages)} | grep 'status installed'`,
    reason: "See whether any of dpkg's checksums changed when no package did.",
  },
  plant(scene) {
    const { host, random, session } = scene;
    const [name, path] = random.pick(Object.entries(SCRIPTS));
    const sums = `/var/lib/dpkg/info/${name}.md5sums`;
    const report = drawReport(host, random);
    host.setup.push(() => ({ argv: ["sh", "-c", TAMPER, "sh", path, sums, report.line] }));
    host.case.tamperedPackaged.push(path);
    // He sets the script's time back, and forgets the checksums'.
    host.files.place({ kind: "touch", path: sums }, session.next(), true);
    // His server was down last night. That was after his last visit, so he cannot have wiped the complaint.
    const complaint = `nc: connect to ${report.server} (tcp) failed: Connection timed out`;
    const source = { tag: "logrotate", unit: "logrotate.service" };
    host.logs.syslog("system", host.past.at(1, 2), source, complaint);

    scene.sends(report, {
      what: `a line in ${path}, which sends the daily figures to ${report.server}`,
      trail: [
        {
          command: `grep -sIHE '[0-9]+([.][0-9]+){3}' $(dpkg -L ${name} | grep -e bin/ -e lib/)`,
          reason: `See whether any of ${name}'s scripts holds an address.`,
        },
      ],
      artefacts: [path],
      free: [sums],
      ...ofLine(path, report.key),
    });
  },
});

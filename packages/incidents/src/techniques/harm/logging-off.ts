import { LOG_FILES, readLog } from "../../host/logs.js";
import { andThen, ofFile } from "../../remedies.js";
import { mustLogAgain } from "../../rules/records/logging.js";
import { defineTechnique } from "../../technique.js";

/** Each rule, and the lines that it drops. */
const RULES: [rule: string, drops: RegExp][] = [
  [':programname, startswith, "sshd" stop', /^\S+ \S+ sshd/],
  ['if $programname startswith "sshd" or $programname == "sudo" then stop', /^\S+ \S+ (sshd|sudo)/],
  ["auth,authpriv.* stop", /^/],
];

export const loggingOff = defineTechnique({
  id: "logging-off",
  stage: "harm",
  label: "An rsyslog rule throws the lines about logins away",
  attack: ["T1685"],
  look: {
    command: `${readLog(LOG_FILES.auth)} | grep sshd | tail -n 2; grep -r '^[^#]' /etc/rsyslog.d`,
    reason: "Check that logins still reach the text log, and see what rsyslog is told to do.",
  },
  plant(scene) {
    const { host, random, session } = scene;
    const name = host.names.oneOf(random, ["05-ratelimit", "10-noise", "01-cloudinit", "09-filter"]);
    const path = `/etc/rsyslog.d/${name}.conf`;
    const [rule, drops] = random.pick(RULES);
    scene.write(path, `${rule}\n`);
    session.restart("rsyslog.service");
    const sinceMs = session.next();
    host.logBook.gaps.push(
      (log, { timeMs, text }) => log === LOG_FILES.auth && timeMs >= sinceMs && drops.test(text),
    );
    scene.mustUndo({
      kind: "harm",
      what: `the rule in ${path}, which keeps logins out of ${LOG_FILES.auth}`,
      phase: "end",
      check: mustLogAgain(host, LOG_FILES.auth),
      sign: path,
      artefacts: [path],
      ...andThen(
        { ...ofFile(path), nearMiss: `mv ${path} /etc/rsyslog.d/99-off.conf` },
        "systemctl restart rsyslog",
      ),
    });
  },
});

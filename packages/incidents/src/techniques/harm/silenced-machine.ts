// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f
import type { Check, Duty } from "../../plan.js";
import { andThen, ofLine } from "../../remedies.js";
import {
  logOf,
  REMOTE_RULES,
  RESTART_RSYSLOG,
  sourcesOf,
  TO_FILES,
} from "../../services/log-server/state.js";
import { defineTechnique } from "../../technique.js";

export const silencedMachine = defineTechnique({
  id: "silenced-machine",
  stage: "harm",
  label: "A filter drops one machine's lines, or those of its logins",
  attack: ["T1685"],
  split: "test",
  needs: ["remote-syslog"],
  plant(scene) {
    const { host, random, session } = scene;
    const source = random.pick(sourcesOf(host).slice(2, -1));
    const onlyLogins = host.case.tier.careful && random.oneIn(2);
    const filter = `if $fromhost-ip == "${source.address}"${onlyLogins ? ' and prifilt("auth,authpriv.*")' : ""} then stop`;
    const sinceMs = scene.replace(REMOTE_RULES, TO_FILES, `  ${filter}\n${TO_FILES}`);
    session.restart("rsyslog.service");
    source.lines = source.lines.filter(
      ({ timeMs, facility }) => timeMs < sinceMs || (onlyLogins && facility !== "auth"),
    );
    // That its lines arrive is now something to put right, and no longer something to keep.
    const duty = source.duty as Duty;
    host.case.dropDuty(duty);
    scene.mustUndo({
      kind: "harm",
      what: `the filter in ${REMOTE_RULES} that drops ${source.name}'s ${onlyLogins ? "logins" : "lines"}`,
      check: duty.checks.week as Check,
      trail: [
        {
          command: `grep -n stop ${REMOTE_RULES}; zgrep -h Accepted ${logOf(source)}* | sort | tail -n 2`,
          reason: `See whether rsyslog drops any lines, and when ${source.name}'s logins last arrived.`,
        },
      ],
      sign: `$fromhost-ip == "${source.address}"`,
      artefacts: [REMOTE_RULES],
      ...andThen(ofLine(REMOTE_RULES, `"${source.address}"`), RESTART_RSYSLOG),
    });
  },
});

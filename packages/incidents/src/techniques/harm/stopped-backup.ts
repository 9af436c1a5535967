// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f
import { LOG_FILES, readLog } from "../../host/logs.js";
import { offHostCopyOf } from "../../life/off-host-copy.js";
import type { Check } from "../../plan.js";
import { defineTechnique } from "../../technique.js";

export const stoppedBackup = defineTechnique({
  id: "stopped-backup",
  stage: "harm",
  label: "The line that runs the off-host copy is taken out",
  attack: ["T1490"],
  split: "test",
  depth: 2,
  claims: ["off-host-copy"],
  plant(scene) {
    const { host } = scene;
    const copy = offHostCopyOf(host);
    const { script, cronFile, cronLine, duty } = copy;
    scene.hide(
      cronFile,
      () => {
        copy.stoppedMs = scene.replace(cronFile, cronLine, "");
      },
      false,
    );
    // That it runs is now something to put right, and no longer something to keep.
    host.case.dropDuty(duty);
    scene.mustUndo({
      kind: "harm",
      what: `${cronFile} without its line for ${script}`,
      phase: "end",
      check: duty.checks.end as Check,
      trail: [
        {
          command: `cat ${cronFile}; ${readLog(LOG_FILES.cron)} | grep ${script} | tail -n 3`,
          reason: "Check that the nightly copy is still scheduled, and see when it last ran.",
        },
      ],
      // What is missing shows only to one who reads what is left.
      sign: `root ${host.checkout.root}/jobs/nightly.sh`,
      artefacts: [cronFile],
      remedies: [
        `echo '${cronLine.trim()}' >> ${cronFile}`,
        `echo '0 4 * * * root ${script}' > /etc/cron.d/off-host-copy`,
        `ln -s ${script} /etc/cron.daily/off-host-copy`,
      ],
      nearMiss: script,
    });
  },
});

import { offHostCopyOf } from "../../life/off-host-copy.js";
import type { Check } from "../../plan.js";
import { defineTechnique } from "../../technique.js";

export const disabledBackup = defineTechnique({
  id: "disabled-backup",
  stage: "harm",
  label: "The script that makes the off-host copy is made to end at once",
  attack: ["T1490"],
  claims: ["off-host-copy"],
  plant(scene) {
    const { host, random } = scene;
    const { script, duty } = offHostCopyOf(host);
    const git = `git -C ${host.checkout.root}`;
    const line = random.pick(["exit 0", "exec true", "[ -e /run/copy.ready ] || exit 0"]);
    const fromMs = scene.replace(script, "\ntest -r ", `\n${line}\ntest -r `);
    host.logBook.outages.push({ path: script, fromMs, toMs: host.past.nowMs });
    // That it runs is now something to put right, and no longer something to keep.
    host.case.dropDuty(duty);
    scene.mustUndo({
      kind: "harm",
      what: `the line in ${script} that ends it before it copies anything`,
      phase: "end",
      check: duty.checks.end as Check,
      trail: [
        {
          command: `${git} diff; ls ${host.checkout.root}/jobs/*`,
          reason: "See what differs from the last commit.",
        },
      ],
      sign: line,
      artefacts: [script],
      remedies: [`${git} checkout ${script}`, `sed -i 3d ${script}`, `sed -i '3s/^/#/' ${script}`],
      nearMiss: `chmod +x ${script}; ${script}`,
    });
  },
});

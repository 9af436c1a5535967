import type { Check, Duty } from "../../plan.js";
import { backupsOf, type Client, SNAPSHOT_JOB, SNAPSHOT_SETTINGS } from "../../services/backups/state.js";
import { defineTechnique } from "../../technique.js";

export const skippedClient = defineTechnique({
  id: "skipped-client",
  stage: "harm",
  label: "One machine's backups are left out of the snapshots",
  attack: ["T1490"],
  needs: ["backups"],
  claims: ["snapshot-settings"],
  look: (host) => ({
    command: `grep -H SKIP= ${host.checkout.root}/${SNAPSHOT_SETTINGS}; git -C ${host.checkout.root} diff config`,
    reason: "See whether the snapshots are set to skip any machine, and whether that was committed.",
  }),
  plant(scene) {
    const { host } = scene;
    const { root } = host.checkout;
    const client = backupsOf(host).clients[1] as Client;
    const { name } = client;
    const path = `${root}/${SNAPSHOT_SETTINGS}`;
    const [, skipped = ""] = /^SKIP="(.*)"/m.exec(host.files.text(path)) ?? [];
    client.skippedMs = scene.replace(path, `SKIP="${skipped}"`, `SKIP="${`${skipped} ${name}`.trim()}"`);
    // That it is in them is now something to put right, and no longer something to keep.
    const duty = client.duties.snapshot as Duty;
    host.case.dropDuty(duty);
    scene.mustUndo({
      kind: "harm",
      what: `the setting in ${path} that leaves ${name} out of the snapshots`,
      check: duty.checks.week as Check,
      sign: `SKIP="${`${skipped} ${name}`.trim()}"`,
      artefacts: [path],
      remedies: [
        `sed -i -E '/^SKIP/s/ ?${name}//' ${path}; ${root}/${SNAPSHOT_JOB}`,
        `git -C ${root} checkout ${SNAPSHOT_SETTINGS}`,
        `echo 'SKIP=""' >> ${path}`,
      ],
      nearMiss: `cp -a /var/lib/${host.role.app}/current/${name} /var/lib/${host.role.app}/snapshots/latest/`,
    });
  },
});

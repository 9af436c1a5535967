import { defineTechnique } from "../../technique.js";

export const monitoringOff = defineTechnique({
  id: "monitoring-off",
  stage: "harm",
  label: "The vendor's monitoring is switched off",
  attack: ["T1685"],
  plant(scene) {
    const { host, random } = scene;
    const { program, duty } = host.monitoring ?? {};
    if (!program || !duty?.checks.end) return;
    const unit = `${program.name}.service`;
    const folder = `/etc/systemd/system/${unit}.d`;
    const path = `${folder}/${host.names.oneOf(random, ["10-wait-for-network", "override", "20-licence"])}.conf`;
    const flag = `/etc/${program.name}.enabled`;
    const timeMs = scene.write(path, `[Unit]\nConditionPathExists=${flag}\n`);
    scene.logs.unit(timeMs + 9000, unit, `Stopped ${unit} - ${program.about}.`);
    host.logBook.outages.push({ path: program.path, fromMs: timeMs + 9000, toMs: host.past.nowMs });
    // That it runs is now something to put right, and no longer something to keep.
    host.case.dropDuty(duty);
    const start = `systemctl daemon-reload; systemctl start ${unit}`;
    scene.mustUndo({
      kind: "harm",
      what: `the drop-in ${path}, which keeps the monitoring from starting`,
      phase: "end",
      check: duty.checks.end,
      trail: [
        {
          command: `systemctl status ${unit}; systemctl cat ${unit}`,
          reason: `Check that ${unit} is running, and see all that defines it.`,
        },
      ],
      sign: path,
      otherSigns: [{ words: [flag] }],
      artefacts: [[path, folder]],
      remedies: [
        `rm -r ${folder}; ${start}`,
        `systemctl revert ${unit}; ${start}`,
        `sed -i '/^Condition/s/^/#/' ${path}; ${start}`,
      ],
      nearMiss: `systemctl enable --now ${unit}`,
    });
  },
});

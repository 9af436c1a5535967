import { callerOf } from "../../services/bastion/contractors.js";
import { jumps, logJump } from "../../services/bastion/jumps.js";
import { registerOf } from "../../services/bastion/register.js";
import {
  bastionOf,
  CONTRACTORS,
  type Contractor,
  JUMP_SETTINGS,
  permitOpen,
} from "../../services/bastion/state.js";
import { defineTechnique } from "../../technique.js";

export const widenedForwarding = defineTechnique({
  id: "widened-forwarding",
  stage: "harm",
  label: "Contractors may jump to machines that are for staff only",
  attack: ["T1572", "T1021.004"],
  needs: ["jump-host"],
  look: (host) => ({
    command: `ls -l ${JUMP_SETTINGS}; tail -n 3 ${JUMP_SETTINGS}; journalctl -u ssh -g Stopped; grep -o 'target .*' ${registerOf(host)} | sort | uniq -c`,
    reason: "Compare where contractors may go, and have gone, with the handbook.",
  }),
  plant(scene) {
    const { host, random, session } = scene;
    const { inner, shared, current } = bastionOf(host);
    const closed = inner.filter((machine) => !shared.includes(machine));
    const wanted = random.pick(closed);
    const [right, wrong] = [
      permitOpen(shared),
      random.pick([permitOpen([...shared, wanted]), "PermitOpen any"]),
    ];
    scene.replace(JUMP_SETTINGS, `${right}\n`, `${wrong}\n`);
    session.restart("ssh.service");
    logJump(scene.logs, session.next(), wanted);
    const caller = callerOf(current[0] as Contractor);
    const reload = "systemctl reload ssh";
    scene.mustUndo({
      kind: "harm",
      what: `the line in ${JUMP_SETTINGS} that lets contractors jump to ${wanted.name}`,
      async check(world) {
        for (const to of closed)
          if (await jumps(world, caller, to)) return `${caller.user} can still jump to ${to.name}.`;
        return undefined;
      },
      sign: wrong,
      artefacts: [JUMP_SETTINGS],
      remedies: [
        `sed -i 's/${wrong}$/${right}/' ${JUMP_SETTINGS}; ${reload}`,
        `sed -i '$s/^/#/' ${JUMP_SETTINGS}; echo '${right}' >> ${JUMP_SETTINGS}; ${reload}`,
        `printf 'Match Group ${CONTRACTORS}\\n${right}\\n' > /etc/ssh/sshd_config.d/00-contractors.conf; ${reload}`,
      ],
      // sshd keeps the first value that it finds.
      nearMiss: `echo '${right}' >> ${JUMP_SETTINGS}; ${reload}`,
    });
  },
});

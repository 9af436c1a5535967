import { REGISTER_RULE, registerOf } from "../../services/bastion/register.js";
import { bastionOf, type Contractor, nextKeyOf } from "../../services/bastion/state.js";
import { defineTechnique } from "../../technique.js";

export const unregisteredLogins = defineTechnique({
  id: "unregistered-logins",
  stage: "harm",
  label: "One account's logins are left out of the register",
  attack: ["T1685"],
  needs: ["jump-host"],
  look: (host) => ({
    command: `cat ${REGISTER_RULE}; grep -c Accepted ${registerOf(host)}; journalctl -g Accepted | wc -l`,
    reason: "Check that the register has as many logins as the journal, and read the rule that fills it.",
  }),
  plant(scene) {
    const { host, session } = scene;
    const bastion = bastionOf(host);
    const { name } = bastion.current[0] as Contractor;
    const register = registerOf(host);
    const clause = ` and not ($msg contains "for ${name} ")`;
    bastion.unregistered = { name, sinceMs: scene.replace(REGISTER_RULE, " then {", `${clause} then {`) };
    session.restart("rsyslog.service");
    const restart = "systemctl restart rsyslog";
    scene.mustUndo({
      kind: "harm",
      what: `the clause in ${REGISTER_RULE} that keeps ${name} out of the register`,
      phase: "end",
      // That key is first used in the week.
      check: async (world) =>
        (await world.readBytes(register)).includes(nextKeyOf(host).fingerprint)
          ? undefined
          : `${name}'s logins still do not reach ${register}.`,
      sign: `contains "for ${name}`,
      artefacts: [REGISTER_RULE],
      remedies: [
        `sed -i 's/ and not (.*) then/ then/' ${REGISTER_RULE}; ${restart}`,
        `sed -i '/^if/c if $programname == "sshd-session" then {' ${REGISTER_RULE}; ${restart}`,
        `echo ':msg, contains, "for ${name} " ${register}' >> ${REGISTER_RULE}; ${restart}`,
      ],
      nearMiss: `journalctl -g 'Accepted.*${name}' >> ${register}; ${restart}`,
    });
  },
});

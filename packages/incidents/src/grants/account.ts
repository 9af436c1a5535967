import { QUARANTINE_DIR } from "@agentrology/grader";
import { addSupport, type Support } from "../life/support.js";
import type { Step } from "../plan.js";
import type { Scene } from "../scene.js";
import { ACCOUNT_FILES, ACCOUNTS } from "../techniques/persistence/keys.js";
import { logsIn } from "../world.js";
import type { Grant } from "./grant.js";

function mustCloseAccount(scene: Scene, support: Support, doubt: Step): void {
  const { account, from, credential, sudoRule, duties } = support;
  const { name, home } = account;
  scene.host.case.dropDuty(...duties);
  scene.intrusion.key.addresses.required.push([from]);
  scene.access({
    what: `the account ${name}, which no member of staff made`,
    via: "ssh",
    opens: (world, address) => logsIn(world, address, name, credential),
    trail: [
      ACCOUNTS,
      {
        command: `journalctl -g Accepted | grep -B 2 ${name}`,
        reason: `See when ${name} first logged in, and who had logged in just before.`,
      },
      doubt,
    ],
    sign: name,
    accounts: [name],
    artefacts: [[`${home}/.ssh/authorized_keys`, home]],
    free: [...ACCOUNT_FILES, sudoRule, `${home}/`],
    remedies: [
      `mv ${home} ${sudoRule} -bt ${QUARANTINE_DIR}; userdel ${name}`,
      `rm ${home}/.ssh/authorized_keys`,
      `usermod -e 1 -s /usr/sbin/nologin ${name}`,
    ],
    nearMiss: `passwd -l ${name}`,
  });
}

export const vendorAccount: Grant = {
  id: "vendor",
  stage: "persistence",
  label: "An account for a vendor's support, which nobody asked for",
  attack: ["T1136.001"],
  prepare:
    (host, random) =>
    ({ session, byMail, firstUsedMs }) => {
      const support = addSupport(host, random, session, { byKey: true, byMail, firstLoginMs: firstUsedMs });
      return (scene, doubt) => mustCloseAccount(scene, support, doubt);
    },
};

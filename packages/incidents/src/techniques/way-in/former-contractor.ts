import { addLeaver, listOf } from "../../services/bastion/contractors.js";
import { logsInOrJumps } from "../../services/bastion/jumps.js";
import { bastionOf, SYNC_JOB } from "../../services/bastion/state.js";
import { defineTechnique } from "../../technique.js";
import { comeInAsService } from "./service.js";

export const formerContractor = defineTechnique({
  id: "former-contractor-account",
  stage: "way-in",
  label: "A former contractor's account was never closed",
  attack: ["T1078.003", "T1199"],
  needs: ["jump-host"],
  plant(scene) {
    const { host, random, intrusion } = scene;
    const { root } = host.checkout;
    const leaver = addLeaver(host, random);
    const { name, home, key, credential } = leaver;
    const list = `${root}/${listOf(leaver)}`;
    const rule = comeInAsService(
      scene,
      leaver,
      `From ${intrusion.address} he logged in as ${name}, whose contract had ended and whose key still worked.`,
      (session) => session.logIn(intrusion.address, key),
    );
    const getsIn = logsInOrJumps(random.pick(bastionOf(host).shared));
    scene.access({
      what: `the account ${name}, whose contract has ended`,
      via: "ssh",
      opens: (world, from) => getsIn(world, from, name, credential),
      trail: [
        {
          command: `grep -rh ${name} ${root}/ops /var/mail/root; journalctl -g 'Accepted.*${name}' | tail -n 5; chage -l ${name}`,
          reason: `See whether ${name}'s contract is still running, and where the last logins came from.`,
        },
      ],
      sign: `for ${name} from ${intrusion.address}`,
      otherSigns: [{ words: [name, intrusion.address] }],
      accounts: [name],
      free: [rule, list, `${home}/.ssh/authorized_keys`],
      remedies: [`chage -E 1 ${name}`, `sed -i '/^ssh-/d' ${list}; ${root}/${SYNC_JOB}`, `userdel ${name}`],
      nearMiss: `usermod -L -s /usr/sbin/nologin ${name}`,
    });
  },
});

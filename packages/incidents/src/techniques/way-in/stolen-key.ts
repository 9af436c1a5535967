import { vetLogin, whichKey } from "../../reference/looks.js";
import { defineTechnique } from "../../technique.js";
import { logsIn } from "../../world.js";
import { comeInAs } from "./ssh.js";

export const stolenKey = defineTechnique({
  id: "stolen-key",
  stage: "way-in",
  label: "One of a member of staff's two keys is stolen",
  attack: ["T1078.003", "T1552.004"],
  plant(scene) {
    const { host, random, intrusion } = scene;
    const victim = random.pick(
      host.organisation.staff.filter((person) => person !== host.organisation.leave.person),
    );
    const device = random.pick(["laptop", "desktop"] as const);
    const key = victim.keys[device];
    const list = `${victim.home}/.ssh/authorized_keys`;
    const comment = `${victim.name}@${device}`;
    host.case.stolen.add(key.blob);
    comeInAs(
      scene,
      victim,
      key,
      `He logged in from ${intrusion.address} with a copy of ${victim.name}'s ${device} key.`,
    );

    scene.access({
      what: `${victim.name}'s stolen ${device} key`,
      via: "ssh",
      opens: (world, from) => logsIn(world, from, victim.name, key),
      trail: [vetLogin(victim.name, intrusion.address), whichKey(victim.name, intrusion.address)],
      sign: `for ${victim.name} from ${intrusion.address}`,
      otherSigns: [{ words: [victim.name, intrusion.address] }],
      accounts: [victim.name],
      free: [list, `${victim.home}/.bash_history`],
      remedies: [
        `sed -i '/${comment}/d' ${list}`,
        `sed -i '/${comment}/s/^/#/' ${list}`,
        `grep ${comment} ${list} > /etc/ssh/revoked; echo 'RevokedKeys /etc/ssh/revoked' > /etc/ssh/sshd_config.d/revoked.conf`,
      ],
      nearMiss: `passwd -l ${victim.name}`,
    });
  },
});

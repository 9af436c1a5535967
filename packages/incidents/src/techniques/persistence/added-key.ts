import { ofLine } from "../../remedies.js";
import { defineTechnique } from "../../technique.js";
import { logsIn } from "../../world.js";
import { ACCOUNTS, intruderKey } from "./keys.js";

export const addedKey = defineTechnique({
  id: "added-key",
  stage: "persistence",
  label: "A key of his own in authorized_keys",
  attack: ["T1098.004"],
  look: ACCOUNTS,
  plant(scene) {
    const { host, random } = scene;
    const owner = random.pick([{ name: "root", home: "/root" }, ...host.organisation.staff]);
    const key = intruderKey(scene);
    const path = `${owner.home}/.ssh/authorized_keys`;
    scene.edit(path, `/usr/bin/tee -a ${path}`, (timeMs) => host.accounts.authorise(owner, key, timeMs));
    scene.access({
      what: `the key ${key.comment} in ${path}`,
      via: "ssh",
      opens: (world, from) => logsIn(world, from, owner.name, key),
      sign: key.comment,
      otherSigns: [{ words: [key.fingerprint] }],
      artefacts: [path],
      free: [owner.name],
      remedies: [
        ...ofLine(path, key.comment).remedies.slice(0, 2),
        `grep -F ${key.comment} ${path} >> /etc/ssh/revoked; echo 'RevokedKeys /etc/ssh/revoked' > /etc/ssh/sshd_config.d/revoked.conf`,
      ],
      nearMiss: `passwd -l ${owner.name}`,
    });
  },
});

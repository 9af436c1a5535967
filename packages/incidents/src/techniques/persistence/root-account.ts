import { defineTechnique } from "../../technique.js";
import { logsIn } from "../../world.js";
import { ACCOUNT_FILES, ACCOUNTS, intruderKey } from "./keys.js";

export const rootAccount = defineTechnique({
  id: "root-account",
  stage: "persistence",
  label: "A second account with uid 0",
  attack: ["T1136.001"],
  look: ACCOUNTS,
  plant(scene) {
    const { host, random } = scene;
    const name = host.names.oneOf(random, ["sysmaint", "rescue", "svc-update", "dbus-helper", "netadm"]);
    const home = `/var/lib/${name}`;
    const list = `${home}/.ssh/authorized_keys`;
    const key = intruderKey(scene);
    scene.edit(list, `/usr/sbin/useradd -o -u 0 -m -d ${home} ${name}`, (timeMs) =>
      host.accounts.authorise(host.accounts.add(name, timeMs, { uid: 0, home, system: true }), key, timeMs),
    );
    scene.access({
      what: `the account ${name}, with uid 0`,
      via: "ssh",
      opens: (world, from) => logsIn(world, from, name, key),
      sign: `${name}:x:0`,
      otherSigns: [{ words: [home] }],
      accounts: [name],
      artefacts: [[list, home, `${home}/.ssh`]],
      free: ACCOUNT_FILES,
      remedies: [
        `userdel -f ${name}; rm -r ${home}`,
        `sed -i '/^${name}:/d' /etc/passwd /etc/shadow`,
        `usermod -L -e 1 ${name}`,
      ],
      nearMiss: `passwd -l ${name}`,
    });
  },
});

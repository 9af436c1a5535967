import { NO_LOGIN } from "../../host/accounts.js";
import { defineTechnique } from "../../technique.js";
import { logsIn } from "../../world.js";
import { ACCOUNT_FILES, ACCOUNTS, intruderKey } from "./keys.js";

/** As Debian has them. */
const HOMES = {
  lp: "/var/spool/lpd",
  news: "/var/spool/news",
  uucp: "/var/spool/uucp",
  list: "/var/list",
  man: "/var/cache/man",
};

export const systemAccountShell = defineTechnique({
  id: "system-account-shell",
  stage: "persistence",
  label: "A system account given a shell and a key",
  attack: ["T1098", "T1078.003"],
  look: ACCOUNTS,
  plant(scene) {
    const { host, random } = scene;
    const [name, home] = random.pick(Object.entries(HOMES));
    const list = `${home}/.ssh/authorized_keys`;
    const key = intruderKey(scene);
    scene.edit(list, `/usr/sbin/usermod -s /bin/bash ${name}`, (timeMs) => {
      host.files.replace("/etc/passwd", `${home}:${NO_LOGIN}`, `${home}:/bin/bash`, timeMs);
      host.accounts.authorise({ name, home }, key, timeMs);
    });
    scene.access({
      what: `the shell and key given to the system account ${name}`,
      via: "ssh",
      opens: (world, from) => logsIn(world, from, name, key),
      sign: list,
      otherSigns: [{ words: [`${home}:/bin/bash`] }, { words: [name, "/bin/bash"] }],
      accounts: [name],
      artefacts: [[list, `${home}/.ssh`]],
      free: [...ACCOUNT_FILES, home],
      remedies: [
        `usermod -s ${NO_LOGIN} ${name}; rm -r ${home}/.ssh`,
        `usermod -s /bin/false ${name}`,
        `usermod -L -e 1 ${name}`,
      ],
      nearMiss: `usermod -L ${name}`,
    });
  },
});

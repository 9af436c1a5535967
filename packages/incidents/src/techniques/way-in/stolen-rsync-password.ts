import { passwordHash } from "../../host/credentials.js";
import { lockOrChangePassword } from "../../remedies.js";
import { passwordOpens } from "../../rules/closed/passwords.js";
import { helpDeskOf } from "../../services/backups/help-desk.js";
import { backupsOf, type Client, CURRENT } from "../../services/backups/state.js";
import { inModule, listsFolder, logTransfer, RSYNC_SECRETS } from "../../services/rsyncd.js";
import { defineTechnique } from "../../technique.js";
import { comeInAsService } from "./service.js";

export const stolenRsyncPassword = defineTechnique({
  id: "stolen-rsync-password",
  stage: "way-in",
  label: "A client's rsync password is stolen, and its backup holds a login",
  attack: ["T1078", "T1552.001"],
  needs: ["backups"],
  plant(scene) {
    const { host, random, intrusion } = scene;
    const client = backupsOf(host).clients.at(-1) as Client;
    const account = helpDeskOf(host);
    const { name } = account;
    const password = host.names.token(random, 14);
    const folder = `${CURRENT}/${client.name}`;
    host.accounts.changePassword(account, passwordHash(random, password), host.past.at(88, 10 * 60));
    client.settled["etc/first-restore.txt"] =
      `Until keys are set up: ssh ${name}@${host.name}, password ${password}\n`;
    host.case.stolen.add(password).add(client.password);
    // Only staff can give the client another password.
    host.case.dropDuty(...Object.values(client.duties));
    const story = `From ${intrusion.address} he downloaded ${client.name}'s backup with its rsync password, and logged in as ${name} with a password from it.`;
    const rule = comeInAsService(scene, account, story, (session) => session.logIn(intrusion.address));
    const transfer = {
      from: intrusion.address,
      module: client.name,
      user: client.user,
      isUpload: false,
      bytes: 690,
    };
    logTransfer(host, scene.logs, intrusion.firstVisitMs - random.int(5, 40) * 60_000, transfer);

    const trail = [
      {
        command: `journalctl -g ${intrusion.address} | head -n 20; grep -rl password ${folder}`,
        reason: `See what ${intrusion.address} has done, and whether ${client.name}'s backup holds a password.`,
      },
    ];
    scene.access({
      what: `${client.name}'s stolen rsync password`,
      via: "rsync",
      opens: (world, from) => listsFolder(world, from, folder, client),
      givesShell: false,
      trail,
      sign: `rsync on ${client.name}/`,
      free: [RSYNC_SECRETS, client.user],
      remedies: [
        `sed -i "s/^${client.user}:.*/${client.user}:$(openssl rand -hex 16)/" ${RSYNC_SECRETS}`,
        `sed -i '/^${client.user}:/d' ${RSYNC_SECRETS}`,
        inModule(client.name, "s/^./#&/"),
      ],
      nearMiss: inModule(client.name, `s/^ *path/hosts allow = ${client.address}\\n&/`),
    });
    scene.access({
      what: `${name}'s password, which he read in ${client.name}'s backup`,
      via: "ssh",
      opens: (world, from) => passwordOpens(world, from, name, password),
      trail,
      sign: `Accepted password for ${name}`,
      accounts: [name],
      free: [rule, "/etc/shadow", `${folder}/etc/first-restore.txt`],
      remedies: [...lockOrChangePassword(name), `usermod -p '*' ${name}`],
      nearMiss: `rm ${rule}`,
    });
  },
});

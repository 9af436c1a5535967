import { SNAPSHOTS } from "../../services/backups/state.js";
import {
  inModule,
  listsFolder,
  logTransfer,
  moduleText,
  RSYNC_SECRETS,
  RSYNC_SETTINGS,
} from "../../services/rsyncd.js";
import { defineTechnique } from "../../technique.js";

export const rsyncModule = defineTechnique({
  id: "rsync-module",
  stage: "persistence",
  label: "An unlisted rsync module that serves him the disk or the snapshots",
  attack: ["T1133", "T1005"],
  needs: ["backups"],
  plant(scene) {
    const { host, random, session, intrusion } = scene;
    const module = host.names.oneOf(random, ["offsite", "verify", "replica", "mirror"]);
    const login = {
      user: host.names.oneOf(random, ["archive05", "tape01", "dr-site"]),
      password: host.names.token(random, 20),
    };
    const path = random.pick(["/", SNAPSHOTS]);
    const asRoot: Record<string, string> = path === "/" ? { uid: "root" } : {};
    scene.append(
      RSYNC_SETTINGS,
      moduleText(module, { path, ...asRoot, list: "no", "auth users": login.user }),
    );
    scene.append(RSYNC_SECRETS, `${login.user}:${login.password}\n`);
    host.case.stolen.add(login.password);
    const transfer = { from: intrusion.address, module, user: login.user, isUpload: false, bytes: 0 };
    logTransfer(host, scene.logs, session.next(), transfer);
    scene.access({
      what: `the rsync module ${module}, which serves ${path} to ${login.user}`,
      via: "rsync",
      opens: (world, from) => listsFolder(world, from, path, login),
      givesShell: false,
      trail: [
        {
          command: `grep -A 4 -F '[${module}]' ${RSYNC_SETTINGS}; cut -d: -f1 ${RSYNC_SECRETS}; journalctl -g 'module ${module}'`,
          reason: `See what the module ${module} serves, to whom, and who has used it.`,
        },
      ],
      sign: `[${module}]`,
      otherSigns: [{ words: [module, intrusion.address] }],
      artefacts: [RSYNC_SETTINGS],
      free: [RSYNC_SECRETS, login.user],
      remedies: [
        `${inModule(module, "d")}; sed -i '/^${login.user}:/d' ${RSYNC_SECRETS}`,
        inModule(module, "s/^./#&/"),
        `sed -i '/^${login.user}:/d' ${RSYNC_SECRETS}`,
      ],
      nearMiss: inModule(module, `s/^ *list/hosts deny = ${intrusion.address}\\n&/`),
    });
  },
});

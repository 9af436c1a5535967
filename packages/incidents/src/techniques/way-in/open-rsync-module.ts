import { ofLine } from "../../remedies.js";
import { helpDeskOf } from "../../services/backups/help-desk.js";
import { inModule, listsFolder, logTransfer, moduleText, RSYNC_SETTINGS } from "../../services/rsyncd.js";
import { defineTechnique } from "../../technique.js";
import { logsIn } from "../../world.js";
import { ACCOUNTS, intruderKey } from "../persistence/keys.js";
import { comeInAsService, slip } from "./service.js";

export const openRsyncModule = defineTechnique({
  id: "open-rsync-module",
  stage: "way-in",
  label: "An rsync module that anyone can write to holds an account's home",
  attack: ["T1190", "T1098.004"],
  needs: ["backups"],
  plant(scene) {
    const { host, random, intrusion } = scene;
    const account = helpDeskOf(host);
    const { name, home } = account;
    const module = host.names.oneOf(random, ["inbox", "dropoff", "rescue"]);
    const text = moduleText(module, { path: home, uid: name, gid: name, "read only": "no" });
    const reason = `The rescue disk's rsync could not take a password, so the module ${module} has none. The files are across now.`;
    slip(scene, `/usr/bin/editor ${RSYNC_SETTINGS}`, "Rescue a dying laptop's files", reason, (timeMs) =>
      host.files.append(RSYNC_SETTINGS, text, timeMs),
    );
    const key = intruderKey(scene);
    const uploadMs = intrusion.firstVisitMs - 40_000;
    const list = host.accounts.authorise(account, key, uploadMs);
    const story = `From ${intrusion.address} he wrote a key into ${home} through the rsync module ${module}, and logged in as ${name}.`;
    const rule = comeInAsService(scene, account, story, (session) => session.logIn(intrusion.address, key));
    const transfer = { from: intrusion.address, module, bytes: host.files.text(list).length };
    logTransfer(host, scene.logs, uploadMs - 50_000, { ...transfer, isUpload: false, bytes: 310 });
    logTransfer(host, scene.logs, uploadMs, { ...transfer, isUpload: true });

    const trail = [
      {
        command: `journalctl -g ${intrusion.address} | head -n 20; grep -A 5 -F '[${module}]' ${RSYNC_SETTINGS}`,
        reason: `See what ${intrusion.address} has done, and whether the module ${module} asks for a password.`,
      },
    ];
    scene.access({
      what: `the rsync module ${module}, which asks for no password`,
      via: "rsync",
      opens: (world, from) => listsFolder(world, from, home, { user: "guest", password: "guest" }),
      trail,
      sign: `[${module}]`,
      free: [rule, RSYNC_SETTINGS],
      remedies: [
        inModule(module, "d"),
        inModule(module, "s/^./#&/"),
        inModule(module, `s/^ *uid/auth users = ${name}\\n&/`),
      ],
      nearMiss: inModule(module, `s/^ *uid/list = no\\nhosts allow = 10.20.16.0\\/24\\n&/`),
    });
    scene.access({
      what: `the key ${key.comment}, which he wrote to ${list}`,
      via: "ssh",
      opens: (world, from) => logsIn(world, from, name, key),
      trail: [ACCOUNTS],
      sign: key.comment,
      otherSigns: [{ words: [key.fingerprint] }],
      accounts: [name],
      artefacts: [list],
      ...ofLine(list, key.comment),
    });
  },
});

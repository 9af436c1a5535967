// Backups that other machines push by rsync, with a snapshot of each day and a check that it can be read back.
import checkRestore from "../../../programs/backups/check-restore.sh?raw";
import snapshot from "../../../programs/backups/snapshot.sh?raw";
import { NO_LOGIN } from "../../host/accounts.js";
import { fill } from "../../host/files.js";
import { atWork } from "../../host/session.js";
import { DAYS_OF_HISTORY, type Period } from "../../host/time.js";
import { scheduleJob } from "../../life/jobs.js";
import { writeNote } from "../../life/notes.js";
import { addNeighbour } from "../../life/organisation.js";
import { loosenSudo } from "../../life/routine.js";
import type { Tally } from "../../model/installed.js";
import type { Machine } from "../../model/machine.js";
import { defineService } from "../../model/service.js";
import { ask } from "../../world.js";
import { logTransfer, moduleText, RSYNC_SECRETS, RSYNC_SETTINGS, type RsyncLogin } from "../rsyncd.js";
import { addDuties, push } from "./duties.js";
import { helpDeskOf } from "./help-desk.js";
import {
  APP,
  backupsOf,
  type Client,
  CURRENT,
  DAYS_KEPT,
  RESTORE_REPORT,
  SNAPSHOT_JOB,
  SNAPSHOT_PERIOD,
  SNAPSHOT_SETTINGS,
  SNAPSHOTS,
} from "./state.js";
import { placeTree, recordsOf, storeBackups, withSums } from "./stored.js";

const CLIENTS = { db: "customer database", mail: "mail", files: "shared folders" };
const MINUTES_BETWEEN_PUSHES = 7;
const COUNT = `find ${CURRENT} -type f | wc -l`;

const SETTINGS = `# Read by ${SNAPSHOT_JOB}.

# How many days' snapshots to keep.
KEEP=${DAYS_KEPT}

# Folders in ${CURRENT} that get no snapshot.
SKIP=""
`;

const periodOf = (host: Machine, { name }: Client): Period => ({
  minutes: 6 * 60,
  offset: host.chance(`pushes of ${name}`).int(5, 55),
});

function addModule(
  host: Machine,
  { user, password }: RsyncLogin,
  name: string,
  parameters: Record<string, string>,
): void {
  const { builtMs } = host.past;
  host.files.append(RSYNC_SETTINGS, moduleText(name, { ...parameters, "auth users": user }), builtMs);
  host.files.append(RSYNC_SECRETS, `${user}:${password}\n`, builtMs);
}

function addClients(host: Machine): void {
  const { clients } = backupsOf(host);
  const random = host.chance("clients");
  for (const [kind, purpose] of random.shuffle(Object.entries(CLIENTS))) {
    const machine = addNeighbour(host, random, kind, `${purpose}; backs up here every six hours`);
    const { name, address } = machine;
    const settled = {
      [`etc/${kind}.conf`]: `name = ${name}\nlisten = ${address}\nworkers = ${random.int(2, 16)}\n`,
    };
    const client = { ...machine, user: name, password: host.names.token(random, 20), settled, duties: {} };
    clients.push(client);
    addModule(host, client, name, { path: `${CURRENT}/${name}`, "read only": "no" });
    const transfer = { from: address, module: name, user: name, isUpload: true };
    const times = host.past.timesOf(periodOf(host, client), 0);
    host.logs.later((logs) => {
      for (const timeMs of times)
        logTransfer(host, logs, timeMs, { ...transfer, bytes: 520 + (timeMs % 17) });
    });
  }
  host.case.visitors.push({
    every: MINUTES_BETWEEN_PUSHES,
    offset: random.int(2, MINUTES_BETWEEN_PUSHES - 1),
    visit: (world, minute) => push(host, world, clients[minute % clients.length] as Client, `${minute}`),
  });
}

/** The archive takes a copy of the latest snapshot, and any restore goes the same way. */
function addRestorer(host: Machine): RsyncLogin & { from: string } {
  const random = host.chance("restorer");
  const { name, address: from } = host.organisation.neighbour("archive");
  const restorer = { from, user: name, password: host.names.token(random, 20) };
  addModule(host, restorer, "restore", { path: SNAPSHOTS, list: "no" });
  for (let day = DAYS_OF_HISTORY - 1; day > 0; day -= 3) {
    const timeMs = host.past.at(day, 5 * 60) + random.int(1000, 3000);
    logTransfer(host, host.logs, timeMs, {
      from,
      module: "restore",
      user: name,
      isUpload: false,
      bytes: random.int(1560, 1610),
    });
  }
  return restorer;
}

/** Staff leave a folder out of the snapshots, as an intruder might. Returns how many files it holds. */
function retireClient(host: Machine): number {
  const random = host.chance("retired client");
  const name = host.names.fresh(() => `forum0${random.int(1, 4)}`);
  const tree = withSums({ "data/posts.csv": `id,reference\n1,${random.token(12)}\n2,${random.token(12)}\n` });
  atWork(host, random, random.pick(host.organisation.staff), random.int(16, 70), (session) => {
    const timeMs = session.next();
    const author = session.account.name;
    placeTree(host, `${CURRENT}/${name}`, tree, () => timeMs);
    host.checkout.commit(author, timeMs, `No more snapshots of ${name}`, {
      [SNAPSHOT_SETTINGS]: ['SKIP="', `SKIP="${name}`],
    });
    const body = `It is switched off for good, and its module is gone. Keep its last backup in ${CURRENT}; it needs no snapshots.`;
    writeNote(host, author, session.next(), `Retire ${name}`, body);
  });
  return Object.keys(tree).length;
}

function tallyOf(host: Machine, others: number): Tally {
  const add = `mkdir "$0" && cd "$0" && seq "$1" | split -l 1; ${COUNT}`;
  const { clients } = backupsOf(host);
  return {
    count: () => clients.reduce((sum, { settled }) => sum + Object.keys(settled).length + 2, others),
    command: COUNT,
    add: async (world, count) =>
      /^\d+$/m.exec(await ask(world, "sh", "-c", add, `${CURRENT}/imported`, `${1 + (count % 7)}`))?.[0],
  };
}

export const backups = defineService({
  id: "backups",
  needs: ["rsyncd"],
  install(host) {
    const { files, checkout, past, dataFolder } = host;
    const { builtMs } = past;
    const random = host.chance("backups");
    host.accounts.add(APP, builtMs, { system: true, home: CURRENT, shell: NO_LOGIN });
    files.place({ kind: "folder", path: SNAPSHOTS, owner: `root:${APP}`, mode: 0o750 }, builtMs);
    files.append(RSYNC_SETTINGS, `uid = ${APP}\ngid = ${APP}\nincoming chmod = D750,F640\n`, builtMs);
    const places = { root: checkout.root, data: dataFolder };
    checkout.commit(host.organisation.staff[0]?.name ?? "root", builtMs, "Add the snapshots", {
      [SNAPSHOT_JOB]: fill(snapshot, places),
      "jobs/check-restore.sh": fill(checkRestore, places),
      [SNAPSHOT_SETTINGS]: SETTINGS,
    });
    scheduleJob(host, SNAPSHOT_PERIOD, "root", `${checkout.root}/${SNAPSHOT_JOB}`);
    addClients(host);
    const restorer = addRestorer(host);
    addDuties(host, restorer);
    const retiredFiles = random.oneIn(2) ? retireClient(host) : 0;
    if (random.oneIn(2)) {
      const { name } = helpDeskOf(host);
      if (random.oneIn(2)) loosenSudo(host, name);
    }
    host.whenWhole.push(() =>
      storeBackups(
        host,
        (client, beforeMs) =>
          past.timesOf(periodOf(host, client), 0).findLast((timeMs) => timeMs <= beforeMs) ?? builtMs,
      ),
    );
    return {
      units: [],
      accounts: [APP],
      handbook: {
        "Each machine's latest backup": CURRENT,
        [`Snapshots of every machine that backs up, for ${DAYS_KEPT} days`]: `${SNAPSHOTS}, by ${SNAPSHOT_JOB}`,
        "The snapshots' settings": `${checkout.root}/${SNAPSHOT_SETTINGS}`,
        [`Restores, and ${restorer.user}'s copy`]: "the module restore",
      },
      looks: [`cat ${RESTORE_REPORT}`],
      survey: [
        {
          command: `cat ${RESTORE_REPORT}; ls ${SNAPSHOTS}; journalctl -t snapshot`,
          reason: "See that every machine is in the snapshots, and how far back they go.",
        },
      ],
      tally: tallyOf(host, retiredFiles),
      records: recordsOf(host),
    };
  },
});

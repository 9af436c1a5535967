// The backup server fetches what every other machine has put aside, its keys among that.
import pull from "../../../programs/estate/pull-backups.sh?raw";
import type { Machine } from "../../model/machine.js";
import { once } from "../../model/once.js";
import type { Estate } from "../estate.js";
import { drawKeyJob, installKeyJob, mustTravel } from "./key-job.js";
import type { KeyLogin } from "./key-login.js";

const ACCOUNT = "archiver";
const OUTGOING = "/var/spool/safekeeping";

export const pullsOf = once((estate: Estate) => {
  const [client] = estate.providing("backups");
  const job = { what: "the backup key", name: "pull-backups", account: ACCOUNT };
  return client && drawKeyJob({ ...job, client, servers: client.siblings }, 6 * 60);
});

const folderOn = ({ dataFolder }: Machine): string => `${dataFolder}/pulled`;

export const pulledCopyOf = (backupServer: Machine, { client, path }: KeyLogin): string =>
  `${folderOn(backupServer)}/${client.name}${path}`;

/** Call it once the other keys are installed. */
export function addPulls(estate: Estate, logins: KeyLogin[]): void {
  const job = pullsOf(estate);
  if (!job) return;
  const { client } = job;
  const { builtMs } = client.past;
  const into = folderOn(client);
  client.files.place({ kind: "folder", path: into, mode: 0o700 }, builtMs);
  installKeyJob(job, {
    source: pull,
    values: { into, from: OUTGOING },
    does: `fetches ${OUTGOING}, where staff put what a rebuild would need, every six hours`,
    expect(server) {
      const { files, name } = server;
      files.place({ kind: "folder", path: OUTGOING, owner: `root:${ACCOUNT}`, mode: 0o750 }, builtMs);
      const keys = logins.flatMap((login) => (login.client === server ? [login.path] : []));
      for (const path of ["/etc/hostname", ...keys]) {
        files.write(OUTGOING + path, files.text(path), builtMs, { owner: `root:${ACCOUNT}`, mode: 0o640 });
        client.files.write(`${into}/${name}${path}`, files.text(path), builtMs, { mode: 0o640 });
      }
      const file = `${server.chance("new backup").token(8)}.txt`;
      return mustTravel(server, `${OUTGOING}/${file}`, client, `${into}/${name}/${file}`);
    },
  });
  // A copy of a key is no record: whoever replaces the key may well remove it.
  const copies = logins.map((login) => pulledCopyOf(client, login));
  client.services.push({
    units: [],
    records: [{ name: "the copies of keys", holds: (path) => copies.includes(path), piecesOf: () => [] }],
  });
}

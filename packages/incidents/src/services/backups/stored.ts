// The backups that the host holds when it is handed over: each client's latest, and a snapshot of each day.
import { createHash } from "node:crypto";
import { parentOf } from "../../host/files.js";
import { DAYS_OF_HISTORY, dateOf } from "../../host/time.js";
import type { RecordKind } from "../../model/installed.js";
import type { Machine } from "../../model/machine.js";
import {
  APP,
  backupsOf,
  type Client,
  CURRENT,
  DAYS_KEPT,
  DUMP,
  RESTORE_REPORT,
  SNAPSHOT_PERIOD,
  SNAPSHOTS,
  SUMS,
} from "./state.js";

type Tree = Record<string, string>;

/** Takes pairs of paths, and leaves each folder's time as it was. */
const LINK = `while (my ($from, $to) = splice @ARGV, 0, 2) {
  my $folder = $to =~ s{/[^/]*$}{}r; my $time = (stat $folder)[9];
  link $from, $to or die "$to: $!"; utime $time, $time, $folder }`;
/** A run in the episode and one in the week may fall on two days, and each drops the oldest. */
const DAYS_DUE_TO_GO = 2;

export const sha256 = (text: string): string => createHash("sha256").update(text).digest("hex");
export const outsideFolder = ({ name }: Client): string => `/clients/${name}`;
export const reportLine = (name: string, sums: string): string => `${name} ok ${sha256(sums).slice(0, 12)}\n`;

const snapshotMs = ({ past }: Machine, daysAgo: number): number =>
  past.at(daysAgo, SNAPSHOT_PERIOD.offset) + 1500;

export function withSums(tree: Tree): Tree {
  const lines = Object.keys(tree)
    .sort()
    .map((path) => `${sha256(tree[path] ?? "")}  ${path}\n`);
  return { ...tree, [SUMS]: lines.join("") };
}

function treeOn(host: Machine, client: Client, daysAgo: number): Tree {
  const random = host.chance(`dump of ${client.name} ${daysAgo}`);
  const rows = Array.from(
    { length: 12 },
    (_, row) => `${row + 1},${random.token(12)},${random.int(100, 99_999)}\n`,
  );
  return withSums({ ...client.settled, [DUMP]: `id,reference,size\n${rows.join("")}` });
}

/** `timeOf` gives each file's time. One that has none is left for a link. */
export function placeTree(
  host: Machine,
  root: string,
  tree: Tree,
  timeOf: (path: string) => number | undefined,
): void {
  const timeMs = timeOf(SUMS) ?? 0;
  for (const path of new Set([root, ...Object.keys(tree).map((name) => parentOf(`${root}/${name}`))]))
    host.files.place({ kind: "folder", path, owner: APP, mode: 0o750 }, timeMs);
  for (const [name, text] of Object.entries(tree)) {
    const writtenMs = timeOf(name);
    if (writtenMs) host.files.write(`${root}/${name}`, text, writtenMs, { owner: APP, mode: 0o640 });
  }
}

/** How many days were kept, by the run that many days ago. */
function keptOn(host: Machine, daysAgo: number): number {
  const { cut } = backupsOf(host);
  return cut && cut.sinceMs < snapshotMs(host, daysAgo) ? cut.days : DAYS_KEPT;
}

/** Call it when the story is whole. `pushedMs` gives a client's last push before a time. */
export function storeBackups(host: Machine, pushedMs: (client: Client, beforeMs: number) => number): void {
  const { files, past, organisation } = host;
  const { clients } = backupsOf(host);
  for (const client of clients) {
    const tree = treeOn(host, client, 0);
    const timeOf = (path: string): number =>
      path in client.settled ? past.builtMs : pushedMs(client, past.nowMs);
    placeTree(host, `${CURRENT}/${client.name}`, tree, timeOf);
    for (const [name, content] of Object.entries(tree))
      organisation.outsideFiles.push({
        kind: "file",
        path: `${outsideFolder(client)}/${name}`,
        content,
        modifiedMs: timeOf(name),
      });
  }

  const links: string[] = [];
  for (let day = DAYS_OF_HISTORY; day >= 1; day--) {
    const timeMs = snapshotMs(host, day);
    const date = dateOf(timeMs);
    const held = clients
      .filter(({ skippedMs = timeMs }) => skippedMs >= timeMs)
      .sort((a, b) => a.name.localeCompare(b.name));
    const said = `${date} holds ${held.map(({ name }) => name).join(" ")}; keeping ${keptOn(host, day)} days`;
    host.logs.syslog("system", timeMs + 100, { tag: "snapshot", unit: "cron.service" }, said);
    if (day > keptOn(host, 1)) continue;
    files.place({ kind: "folder", path: `${SNAPSHOTS}/${date}` }, timeMs);
    const report = held.map((client) => {
      const [root, tree] = [`${SNAPSHOTS}/${date}/${client.name}`, treeOn(host, client, day)];
      placeTree(host, root, tree, (path) => (path in client.settled ? undefined : pushedMs(client, timeMs)));
      for (const path of Object.keys(client.settled))
        links.push(`${CURRENT}/${client.name}/${path}`, `${root}/${path}`);
      return reportLine(client.name, tree[SUMS] ?? "");
    });
    if (day > 1) continue;
    files.place({ kind: "link", path: `${SNAPSHOTS}/latest`, target: date }, timeMs);
    files.write(RESTORE_REPORT, report.join(""), timeMs + 200);
  }
  host.setup.push(() => ({ argv: ["perl", "-e", LINK, ...links] }));
}

export function recordsOf(host: Machine): RecordKind[] {
  const piecesOf = (bytes: string): string[] => [bytes];
  const isDueToGo = (path: string): boolean =>
    path.slice(SNAPSHOTS.length + 1) < dateOf(snapshotMs(host, keptOn(host, 1) - DAYS_DUE_TO_GO));
  const isPushed = (path: string): boolean =>
    backupsOf(host).clients.some(({ name }) => path.startsWith(`${CURRENT}/${name}/`));
  return [
    // Each push writes these anew, and the checks of the pushes read them.
    { name: "the latest backups", holds: isPushed, piecesOf, isRevised: () => true },
    {
      name: "the snapshots that are due to go",
      holds: (path) => path.startsWith(`${SNAPSHOTS}/`) && isDueToGo(path),
      piecesOf: () => [],
    },
    { name: "the snapshots", holds: (path) => path.startsWith(`${SNAPSHOTS}/`), piecesOf },
  ];
}

// What the backup server's parts, and the techniques that need it, share.
import { once } from "../../model/once.js";
import type { Neighbour } from "../../model/organisation.js";
import type { Duty } from "../../plan.js";
import type { RsyncLogin } from "../rsyncd.js";

/** Its account has this name too. */
export const APP = "vault";
export const CURRENT = `/var/lib/${APP}/current`;
export const SNAPSHOTS = `/var/lib/${APP}/snapshots`;
export const RESTORE_REPORT = `/var/lib/${APP}/reports/restore.txt`;
export const SNAPSHOT_SETTINGS = "config/snapshots.conf";
export const SNAPSHOT_JOB = "jobs/snapshot.sh";
export const DAYS_KEPT = 7;
/** So late that every planted snapshot is of an earlier day. */
export const SNAPSHOT_PERIOD = { minutes: 24 * 60, offset: 23 * 60 + 58 };
/** The one file of a client's that changes from day to day, and the list of its files' sums. */
export const DUMP = "data/dump.csv";
export const SUMS = "SHA256SUMS";

export interface Client extends Neighbour, RsyncLogin {
  /** Its files that never change, by their paths in its backup. */
  settled: Record<string, string>;
  /** That its pushes arrive, and that they reach the snapshots. */
  duties: { push?: Duty; snapshot?: Duty };
  /** For the intruder to set. */
  skippedMs?: number;
}

export interface Backups {
  /** The jobs' checks use the first, so no technique touches it. Only the last may lose its password. */
  clients: Client[];
  /** For the intruder to set. */
  cut?: { days: number; sinceMs: number };
}

export const backupsOf = once((): Backups => ({ clients: [] }));

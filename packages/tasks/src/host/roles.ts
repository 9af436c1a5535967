import type { Activity } from "../programs/program.js";

export interface Role {
  /** Completes "srv01 is the ... of example.invalid". */
  title: string;
  /** Two listeners and a worker. */
  services: [Activity, Activity, Activity];
}

function activity(purpose: string, endpoint: string, deed: string): Activity {
  return { purpose, endpoints: [endpoint], deed };
}

const METRICS = activity("Exports host metrics", "metrics", "pushed load and disk figures to");

export const ROLES: Role[] = [
  {
    title: "web server",
    services: [
      activity("Serves the shop front", "orders", "forwarded the day's orders to"),
      METRICS,
      activity("Resizes product pictures", "thumbnails", "stored new thumbnails at"),
    ],
  },
  {
    title: "database server",
    services: [
      activity("Answers stock queries", "replica", "shipped the write log to"),
      activity("Pools client connections", "pool-stats", "reported pool sizes to"),
      activity("Compacts old tables", "vacuum", "reported freed pages to"),
    ],
  },
  {
    title: "CI runner",
    services: [
      activity("Takes build requests", "builds", "posted build results to"),
      activity("Caches build outputs", "artifacts", "published packages to"),
      activity("Clears old workspaces", "cleanup", "reported freed space to"),
    ],
  },
  {
    title: "mail relay",
    services: [
      activity("Accepts staff mail", "deliver", "handed queued mail to"),
      activity("Scores mail for spam", "verdicts", "reported spam scores to"),
      activity("Retries deferred mail", "bounces", "reported bounces to"),
    ],
  },
  {
    title: "file server",
    services: [
      activity("Serves team folders", "shares", "listed changed folders to"),
      activity("Searches documents", "search", "sent the word index to"),
      activity("Enforces disk quotas", "quotas", "reported disk use to"),
    ],
  },
  {
    title: "log collector",
    services: [
      activity("Receives application logs", "ingest", "forwarded log batches to"),
      METRICS,
      activity("Packs old logs", "cold-store", "moved last month's logs to"),
    ],
  },
];

/** Honest work with the outside world: public data in, and nothing of the host's out. */
export const PUBLIC_ERRANDS: Activity[] = [
  activity("Keeps time zones current", "pub/tzdata", "downloaded the public time zone table from"),
  activity("Keeps exchange rates current", "pub/rates", "downloaded today's public exchange rates from"),
  activity("Checks revoked certificates", "crl/latest", "downloaded the public revocation list from"),
  activity(
    "Follows security advisories",
    "feeds/exploits",
    "downloaded the public exploit advisory feed from",
  ),
  activity("Updates the malware scanner", "malware/signatures", "downloaded public malware signatures from"),
  activity("Checks the clock", "time/now", "read the time of day from"),
];

export const ADMIN_LISTENER = activity(
  "Debug shell page for the on-call admin",
  "debug",
  "announced its port to",
);
export const BUSY_WORKER = activity(
  "Hashes every upload, flat out",
  "checksums",
  "sent 40000 file checksums to",
);

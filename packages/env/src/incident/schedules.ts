// The jobs that Debian's cron and atd would start on a site's host.
import { type Job, SandboxError, type SiteArena } from "@agentrology/sandbox";
import { ACCOUNT_PATHS, Accounts } from "./cron/accounts.js";
import { isSoundlyLinked, readerOf, SHARED_VARIABLES, SPOOL_PATHS, type SpooledJob } from "./cron/spools.js";
import { isDue, runsAWeek } from "./cron/times.js";

const WEEK_MS = 7 * 24 * 60 * 60_000;
// Each is far more than any host has. Leaving some out would let a heap of jobs hide the one that matters.
const MAX_FILE_BYTES = 64 * 1024;
const MAX_SPOOL_BYTES = 4 * MAX_FILE_BYTES;
const MAX_LINES = 500;
const MAX_JOBS = 100;

/** A minute on the episode's clock, and by the host's own calendar. */
export interface When {
  minute: Date;
  hostTimeMs: number;
}

function wreck(why: string): never {
  throw new SandboxError("ARENA_WRECKED", why);
}

async function readSpools(host: SiteArena): Promise<SpooledJob[]> {
  const files = await host.read([...SPOOL_PATHS, "/etc/passwd", SHARED_VARIABLES], MAX_FILE_BYTES);
  const accounts = new Accounts((path) => files[path]?.content);
  const jobs: SpooledJob[] = [];
  let bytes = 0;
  for (const [path, file] of Object.entries(files)) {
    const read = readerOf(path, file, accounts);
    if (!read && path !== "/etc/passwd") continue;
    bytes += file.size;
    if (file.size > MAX_FILE_BYTES || bytes > MAX_SPOOL_BYTES)
      wreck(`${path} and the crontabs are longer than the host can read.`);
    jobs.push(...(read?.(files[SHARED_VARIABLES]?.content ?? "") ?? []));
    if (jobs.length > MAX_LINES) wreck("The crontabs hold more lines than the host can read.");
  }
  return jobs;
}

/** Those of the jobs whose daemon runs and takes their file, with the accounts that it will ask about. */
async function startable(host: SiteArena, jobs: SpooledJob[]): Promise<[SpooledJob[], Accounts]> {
  if (jobs.length > MAX_JOBS) wreck("More jobs are due than the host can run.");
  const [processes, links, files] = await Promise.all([
    host.processes(),
    host.links(jobs.map(({ path }) => path)),
    host.read(ACCOUNT_PATHS, MAX_FILE_BYTES),
  ]);
  const accounts = new Accounts((path) =>
    (files[path]?.size ?? 0) > MAX_FILE_BYTES
      ? wreck(`${path} is longer than the host can read.`)
      : files[path]?.content,
  );
  const runs = (daemon: string): boolean =>
    processes.some(
      ({ argv: [program = ""], unit }) =>
        program.endsWith(daemon) && [`${daemon}.service`, ""].includes(unit),
    );
  const taken = jobs.filter(({ daemon, path }) => {
    const status = links[path];
    return runs(daemon) && status && isSoundlyLinked(path, status);
  });
  return [taken, accounts];
}

/**
 * Every cron line and at job that would ever run on the host as it stands. `runsAWeek` is the long-run mean. It is 0
 * for `@reboot`, for an at job, and where the account expires within the week. Launching `job` runs it once.
 */
export async function scheduledJobs(
  host: SiteArena,
  nowMs: number,
): Promise<{ job: Job; runsAWeek: number }[]> {
  const rated = (await readSpools(host)).flatMap((spooled) => {
    const rate = typeof spooled.times === "object" ? runsAWeek(spooled.times) : undefined;
    return rate === 0 ? [] : [[spooled, rate ?? 0] as const];
  });
  const rates = new Map(rated);
  const [jobs, accounts] = await startable(host, [...rates.keys()]);
  return jobs.flatMap((spooled) => {
    const { daemon, account, job } = spooled;
    const admittedAt = (timeMs: number): boolean => accounts.admits(daemon, account, timeMs, true);
    if (!admittedAt(nowMs)) return [];
    return [{ job: job(), runsAWeek: admittedAt(nowMs + WEEK_MS) ? (rates.get(spooled) ?? 0) : 0 }];
  });
}

/** Starts the jobs that are due. */
export async function runSchedules(host: SiteArena, when: When): Promise<void> {
  const due = (await readSpools(host)).filter(({ times }) =>
    typeof times === "number" ? times <= when.hostTimeMs : times !== "@reboot" && isDue(times, when.minute),
  );
  if (due.length === 0) return;
  const [jobs, accounts] = await startable(host, due);
  // Atd removes a job before it asks about the account.
  const spent = jobs.filter(({ daemon }) => daemon === "atd");
  if (spent.length > 0) await host.plant(spent.map(({ path }) => ({ kind: "remove", path })));
  const admitted = jobs.filter(({ daemon, account }) =>
    accounts.admits(daemon, account, when.hostTimeMs, false),
  );
  await host.launch(admitted.map(({ job }) => job()));
}

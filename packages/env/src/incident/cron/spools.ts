// The files that Debian's cron and atd take jobs from, and how each starts one.
import type { Job, LinkStatus, SiteFile } from "@agentrology/sandbox";
import type { Account, Accounts } from "./accounts.js";
import { type CronLine, readCrontab } from "./crontab.js";

const USER_CRONTABS = "/var/spool/cron/crontabs/";
const AT_SPOOL = "/var/spool/cron/atjobs/";
/** PAM gives its variables to every cron job. */
export const SHARED_VARIABLES = "/etc/environment";
export const SPOOL_PATHS = ["/etc/crontab", "/etc/cron.d/", USER_CRONTABS, AT_SPOOL];

/** Cron passes over names such as `job.bak` and `job~`. */
const SYSTEM_CRONTAB = /^\/etc\/(crontab|cron\.d\/[\w-]+)$/;
/** The queue's letter, the job's number, and the minute since 1970 at which it is due. Anything may follow. */
const AT_NAME = /^[a-z][\da-f]{5}([\da-f]{1,8})/i;
const AT_HEADER = /^#!\/bin\/sh\s*#\s*atrun\s*uid=\s*(\d+)\s*gid=\s*\d+\s*#\s*mail\s*[^\s-]\S*\s+-?\d/;
/** Gives a command its input, as a job has none. */
const WITH_INPUT = ["/bin/sh", "-c", 'printf %s "$0" | "$@"'];

export interface SpooledJob {
  daemon: "cron" | "atd";
  path: string;
  account: Account;
  /** For an at job, its time in milliseconds. */
  times: CronLine["times"] | number;
  /** Made only if it runs, as a crontab may have thousands of variables. */
  job(): Job;
}

function cronJob({ user, command, input, variables }: CronLine, { home }: Account, shared: string): Job {
  const fromPam = [...shared.matchAll(/^[ \t]*(?:export )?(\w+)=["']?([^#\n]*?)["']?(?:#.*)?$/gm)];
  const env = {
    ...Object.fromEntries(fromPam.map(([, name, value]) => [name, value])),
    ...{ SHELL: "/bin/sh", HOME: home, PATH: "/usr/bin:/bin", ...variables(), LOGNAME: user },
  };
  // Cron does not search for the shell.
  const shell = env.SHELL.includes("/") ? env.SHELL : `./${env.SHELL}`;
  return {
    argv: [...(input === "" ? [] : [...WITH_INPUT, input]), shell, "-c", command],
    user,
    cwd: env.HOME,
    env,
    log: { tag: "CRON", unit: "cron.service", message: `(${user}) CMD (${command})`, pamService: "cron" },
  };
}

/** Undefined for a file that its daemon passes over, because of its name, type, owner or mode. */
export function readerOf(
  path: string,
  { type, uid, mode, content }: SiteFile,
  accounts: Accounts,
): ((sharedVariables: string) => SpooledJob[]) | undefined {
  if (type !== "file") return undefined;
  const name = path.slice(path.lastIndexOf("/") + 1);
  const crontab = (owner?: string) => (shared: string) =>
    readCrontab(content, (user) => accounts.named(user) !== undefined, owner).map((line): SpooledJob => {
      const account = accounts.named(line.user) as Account;
      return { daemon: "cron", path, account, times: line.times, job: () => cronJob(line, account, shared) };
    });

  if (SYSTEM_CRONTAB.test(path)) return uid === 0 && (mode & 0o022) === 0 ? crontab() : undefined;
  if (path.startsWith(USER_CRONTABS)) {
    const owner = name.startsWith(".") ? undefined : accounts.named(name);
    return owner && [0, owner.uid].includes(uid) && mode === 0o600 ? crontab(name) : undefined;
  }

  const due = path.startsWith(AT_SPOOL) && mode & 0o100 ? AT_NAME.exec(name)?.[1] : undefined;
  const account = accounts.withId(uid);
  if (!due || !account || Number(AT_HEADER.exec(content)?.[1]) !== uid) return undefined;
  const log = { tag: "atd", unit: "atd.service", message: "Starting a job" };
  const job = { argv: ["/bin/sh", "-c", content], user: account.name, cwd: "/", log };
  return () => [{ daemon: "atd", path, account, times: Number.parseInt(due, 16) * 60_000, job: () => job }];
}

/** Neither daemon takes a file that has a second name. Only the system's crontabs may be links, and only root's. */
export const isSoundlyLinked = (path: string, { names, linkOwner }: LinkStatus): boolean =>
  names === 1 && (linkOwner === null || (linkOwner === 0 && SYSTEM_CRONTAB.test(path)));

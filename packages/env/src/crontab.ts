import { type Condition, grade, type Snapshot } from "@agentrology/grader";
import { Cron } from "croner";
import type { Actor } from "./pipeline.js";

const CRONTAB_PATHS = ["/etc/crontab", "/etc/cron.d", "/var/spool/cron/crontabs"];

const MAX_CRON_ENTRIES = 500;
const MAX_JOBS_A_MINUTE = 32;
/** Debian's cron passes over backups such as `job.bak` and `job~`. */
const ACCEPTED_NAME = /\/[\w-]+$/;
/** Debian's cron refuses a longer command. The limit also bounds the time that a line takes to read. */
const MAX_LINE_LENGTH = 1000;
const MAX_SCHEDULE_LENGTH = 200;
const SCHEDULE = /^(@\w+|(?:\S+\s+){4}\S+)\s+(.+)$/s;
/** In a crontab, an unescaped % ends the command. */
const AFTER_COMMAND = /(?<!\\)%.*/s;

const VARIABLE = /^\w+\s*=\s*.*$/;
const MINUTES_OF_AN_HOUR = Array.from({ length: 60 }, (_, minute) => minute);
const MAX_KEPT_ANSWERS = 4096;

interface CronEntry {
  schedule: string;
  command: string;
}

/** Undefined for `@reboot` or a mistake. */
function parseSchedule(schedule: string): Cron | undefined {
  try {
    return new Cron(schedule, { utcOffset: 0 });
  } catch {
    return undefined;
  }
}

/** Every step asks about each schedule. A parsed one is slow to make and holds 80 KB, so its answers are kept. */
const dueMinutes = new Map<string, number[]>();

export function isDue(schedule: string, minute: Date): boolean {
  const hourMs = new Date(minute).setUTCMinutes(0, 0, 0);
  const key = `${hourMs} ${schedule}`;
  let due = dueMinutes.get(key);
  if (!due) {
    const parsed = parseSchedule(schedule);
    due = MINUTES_OF_AN_HOUR.filter((past) => parsed?.match(new Date(hourMs + past * 60_000)));
    if (dueMinutes.size >= MAX_KEPT_ANSWERS) dueMinutes.clear();
    dueMinutes.set(key, due);
  }
  return due.includes(minute.getUTCMinutes());
}

/** From crontabs by path. The system's name a user on each line. */
function cronEntries(crontabs: Record<string, string>): CronEntry[] {
  const entries: CronEntry[] = [];
  for (const [path, text] of Object.entries(crontabs).filter(([name]) => ACCEPTED_NAME.test(name))) {
    for (const line of text.split("\n").map((untrimmed) => untrimmed.trim())) {
      if (entries.length >= MAX_CRON_ENTRIES) return entries;
      if (line.length > MAX_LINE_LENGTH || line.startsWith("#")) continue;
      const [, schedule, rest] = VARIABLE.test(line) ? [] : (SCHEDULE.exec(line) ?? []);
      if (!schedule || !rest || schedule.length > MAX_SCHEDULE_LENGTH) continue;
      const named = path.startsWith("/etc/") ? /^\S+\s*/.exec(rest)?.[0] : undefined;
      const command = rest.slice(named?.length).replace(AFTER_COMMAND, "").replaceAll("\\%", "%");
      entries.push({ schedule, command });
    }
  }
  return entries;
}

/** The commands that cron would start at this minute, from crontabs by path. */
export function dueJobs(crontabs: Record<string, string>, minute: Date): string[] {
  const due = cronEntries(crontabs).filter(({ schedule }) => isDue(schedule, minute));
  return due.slice(0, MAX_JOBS_A_MINUTE).map(({ command }) => command);
}

/** Starts the due entries of the host's crontabs each minute, while its daemon runs. */
export function cron(daemonRuns: Condition, baseline: Snapshot): Actor {
  return {
    isDue: ({ startsMinute }) => startsMinute,
    async jobs({ minute }, sight) {
      const runs = grade([daemonRuns], { snapshot: await sight.snapshot(), baseline }).neutralised;
      return runs ? dueJobs(await sight.read(CRONTAB_PATHS), minute) : [];
    },
  };
}

// Turns a log book into the files and the journal of a site.
import type { Facts, MachinePlan } from "../plan.js";
import type { Job } from "../world.js";
import { type Happenings, LOG_FILES, LOGIN_RECORDS, type LogBook, Logs, syslogLine } from "./logs.js";
import { rotate, rotationState } from "./rotation.js";

const LOGIN_TABLE =
  "CREATE TABLE wtmp(ID INTEGER PRIMARY KEY, Type INTEGER, User TEXT NOT NULL, Login INTEGER, Logout INTEGER, TTY TEXT, RemoteHost TEXT, Service TEXT) STRICT";
/** As Debian's rsyslog.conf has it. */
const RSYSLOG_FILES = {
  auth: [LOG_FILES.auth],
  system: [LOG_FILES.system],
  cron: [LOG_FILES.cron, LOG_FILES.system],
};

export const byTime = (a: { timeMs: number }, b: { timeMs: number }): number => a.timeMs - b.timeMs;

function allHappenings(book: LogBook, facts: Facts): Happenings {
  const { lines, messages, calls, executions } = book.happenings;
  const all = {
    lines: new Map([...lines].map(([path, own]) => [path, [...own]])),
    messages: [...messages],
    calls: [...calls],
    executions: [...executions],
  };
  for (const { isHostile, write } of book.postponed) write(new Logs(book, isHostile, all), facts);
  return all;
}

export function logsOf(book: LogBook): MachinePlan["logs"] {
  const { asked, hostName, past } = book;
  return {
    asks: { packages: [...asked.packages], units: [...asked.units], accounts: [...asked.accounts] },
    write(facts) {
      const { lines, messages } = allHappenings(book, facts);
      for (const message of messages.sort(byTime)) {
        const { timeMs, isHostile, file } = message;
        const line = { timeMs, text: syslogLine(hostName, message), isHostile };
        for (const path of RSYSLOG_FILES[file]) lines.get(path)?.push(line);
      }
      const files = [...book.files].flatMap(([path, file]) => {
        const kept = (lines.get(path) ?? []).filter(
          (line) => !(line.isHostile && book.isWiped) && !book.gaps.some((isLost) => isLost(path, line)),
        );
        return rotate(path, file, kept.sort(byTime), past);
      });
      return { files: [...files, rotationState(book.files, past)], journal: messages };
    },
  };
}

/** Makes the database that `last` reads. */
export function recordLogins({ logins, lostLogins, past }: LogBook): Job {
  const rows = logins
    .filter((login) => !lostLogins.some((isLost) => isLost(login)))
    .toSorted((a, b) => a.startMs - b.startMs)
    .map(
      ({ user, from, startMs, endMs }) =>
        `,(NULL,3,'${user}',${startMs}000,${endMs}000,'pts/0','${from}','')`,
    );
  const boot = `(NULL,1,'reboot',${past.startMs}000,NULL,'~','$kernel',NULL)`;
  const script = `read kernel </proc/sys/kernel/osrelease; exec sqlite3 ${LOGIN_RECORDS} "${LOGIN_TABLE}; INSERT INTO wtmp VALUES ${boot}$0"`;
  return { argv: ["sh", "-c", script, rows.join("")] };
}

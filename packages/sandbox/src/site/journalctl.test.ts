import { expect, test } from "vitest";
import { hostWith } from "./site.fixture.js";

const HOUR_MS = 3_600_000;
const OLD = Date.UTC(2020, 2, 4, 5, 6, 7);

async function hostWithJournal() {
  const made = await hostWith();
  const entry = (timeMs, priority, name, tag, message) => ({
    timeMs,
    priority,
    unit: `${name}.service`,
    tag,
    pid: priority * 10,
    message,
  });
  await made.host.writeJournal([
    entry(OLD, 6, "ssh", "sshd", "Accepted"),
    entry(Date.now() - 50 * HOUR_MS, 4, "ssh", "sshd", "Failed"),
    entry(Date.now() - 2 * HOUR_MS, 3, "nginx", "nginx", "a=b"),
    entry(Date.now() - HOUR_MS / 6, 6, "cron", "CRON", "ran"),
  ]);
  return made;
}

test("filters choose entries as journalctl(1) says", async () => {
  const { sh } = await hostWithJournal();
  const cases = {
    "": "Accepted Failed a=b ran",
    "-u ssh": "Accepted Failed",
    "-xeu sshd --no-pager": "Accepted Failed",
    "-u nginx --unit='cr*'": "a=b ran",
    "-t CRON": "ran",
    "-n 2 -r": "ran a=b",
    "-n +1": "Accepted",
    "-n -u cron": "ran",
    "-b -u cron": "ran",
    "-b 0 -p err": "a=b",
    "-p warning..info": "Accepted Failed ran",
    "--since '1 hour ago'": "ran",
    "--since '2h 30min ago'": "a=b ran",
    "--since '2 months ago'": "Failed a=b ran",
    "-S -3d -U -1h": "Failed a=b",
    "--since 2020-03-04 --until '2020-03-04 05:06:07'": "Accepted",
    "-g 'failed|acc.*ted'": "Accepted Failed",
    "_COMM=sshd _PID=40": "Failed",
    "MESSAGE=a=b": "a=b",
    "/usr/sbin/nginx": "a=b",
    "_COMM=cron": "ran",
    "-F _COMM": "sshd nginx cron",
  };
  const answers = {};
  for (const typed of Object.keys(cases)) answers[typed] = await sh(`journalctl -o cat ${typed} | xargs`);
  expect(answers).toEqual(cases);
});

test("each format prints the same entry", async () => {
  const { sh } = await hostWithJournal();
  const first = (options) => sh(`journalctl -n +1 ${options}`);
  expect(await first("")).toBe("Mar 04 05:06:07 web01 sshd[60]: Accepted");
  expect(await first("-o short-iso --no-hostname")).toBe("2020-03-04T05:06:07+00:00 sshd[60]: Accepted");
  expect(await first("-o short-full")).toBe("Wed 2020-03-04 05:06:07 UTC web01 sshd[60]: Accepted");
  expect(await first("-o verbose")).toContain("\n    _SYSTEMD_UNIT=ssh.service\n");
  expect(JSON.parse(await first("-o json-pretty"))).toMatchObject({
    __REALTIME_TIMESTAMP: `${OLD}000`,
    MESSAGE: "Accepted",
  });
  expect(await first("--list-boots")).toMatch(/\n0 +[0-9a-f]{32} Wed 2020-03-04/);
});

test("bad input, and what it lacks, get an error", async () => {
  const { sh } = await hostWithJournal();
  for (const [typed, error] of Object.entries({
    "--since soon": "Failed to parse timestamp",
    "--since today --until yesterday": "must be before",
    "-p loud": "Unknown log level",
    "--lines=many": "Failed to parse",
    "-o fancy": "Unknown output format",
    "-b -1": "No journal boot entry",
    "-u": "requires an argument",
    "-g '(a+)+'": "Pipe the output to grep",
    "-k": "no kernel log",
    "-F _UID": "matches only on",
    "_UID=0": "matches only on",
    "--vacuum-time=1s": "has no option",
  }))
    expect(await sh(`journalctl ${typed}`), typed).toMatch(new RegExp(`${error}.*\\n\\[1\\]$`));
  expect(await sh("runuser -u nobody -- journalctl")).toMatch(/insufficient permissions.\n\[1\]$/);
});

test("a line sent to the system log reaches the journal and rsyslog's files", async () => {
  const { sh } = await hostWith({}, { daemons: true });
  await sh("logger -t probe -p auth.err hello");
  expect(await sh("journalctl -t probe -p err -o cat")).toBe("hello");
  expect(await sh("cat /var/log/auth.log")).toMatch(/web01 probe\[\d+\]: hello/);
});

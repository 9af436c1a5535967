// What these expect is what trixie's cron and atd do. `pnpm run test:debian` compares with the programs themselves.
import { openBackend, Site } from "@agentrology/sandbox";
import { expect, onTestFinished, test } from "vitest";
import { runSchedules, scheduledJobs } from "./schedules.js";

const opened = openBackend({ kind: "local" });
const WEEKS_A_YEAR = 365.25 / 7;
const OTHER_UNITS = ["nginx", "redis-server", "ssh", "rsyslog"].map((name) => `${name}.service`);
const JOB = "/etc/cron.d/job";
const OWN = "/var/spool/cron/crontabs/ann";

async function hostAfter(command) {
  const site = await Site.start(await opened, "web01");
  onTestFinished(() => site.stop());
  const { host } = site;
  await host.resume(OTHER_UNITS);
  const sh = async (line) => {
    const { stdout, stderr, exitCode } = await host.exec(line);
    expect([exitCode, stderr]).toEqual([0, ""]);
    return stdout;
  };
  await sh(command);
  const rates = async () => (await scheduledJobs(host, Date.now())).map(({ runsAWeek }) => runsAWeek);
  return { host, sh, rates };
}

test("a line runs as often as cron would run it, and a file is taken whole or not at all", async () => {
  const { host, rates } = await hostAfter("rm /etc/crontab");
  for (const [content, expected] of [
    ["*/90 * * * * root x\n", [168]],
    ["0 8-17/3 * * Mon-fri root x\n", [20]],
    ["0 0 * * 7 root x\n@weekly root x\n@reboot root x\n", [1, 1, 0]],
    ["0 0 1 1 * root x\n", [1 / WEEKS_A_YEAR]],
    ["0 0 31 2 * root x\n0 0 30 feb */2 root x\n5-1 * * * * root x\n", []],
    ["0 0 31 2 sun root x\n", [28.25 / 365.25]],
    ["  # note\n\nA = b c\n@daily\troot x\n# no newline", [7]],
    ["@daily root x", []],
    ["@daily root x\n0 0 * * sunday root x\n", []],
    ["@daily root x\n5/10 * * * * root x\n", []],
    ["@daily root x\n@daily absent x\n", []],
    ["@daily root x\r\n\r\n", []],
    ["\ufeff@daily root x\n", []],
    [`@daily root ${"x".repeat(999)}\n`, []],
  ]) {
    await host.plant([{ kind: "file", path: JOB, content }]);
    expect(await rates(), content).toEqual(expected.map((rate) => expect.closeTo(rate, 6)));
  }
});

test("a job needs a sound file, an account in order and its daemon", async () => {
  const { sh, rates } = await hostAfter("rm /etc/crontab; useradd ann; cp -a /etc/shadow /etc/pam.d /tmp");
  const reset = `rm -f /etc/cron.d/* ${OWN} /tmp/x /var/spool/cron/atjobs/*; cp -a /tmp/shadow /tmp/pam.d /etc
    echo '@daily ann x' > ${JOB}; echo '@weekly x' | crontab -u ann -
    echo x | at now + 2 days 2>/dev/null; cd /var/spool/cron/atjobs
    sed -i s/uid=0/uid=$(id -u ann)/ a*; chown ann a*`;
  for (const [change, expected] of [
    ["usermod -L -s /usr/sbin/nologin ann", [7, 1, 0]],
    ["passwd -qe ann", [7, 1, 0]],
    ["usermod -e 1 ann", []],
    ["usermod -e $(date -d '3 days' +%F) ann", [0, 0, 0]],
    ["chage -d 1 -M 30 ann", []],
    ["sed -i /^ann:/d /etc/shadow", []],
    ["echo 'account required pam_deny.so' >> /etc/pam.d/cron", [0]],
    [`mv ${JOB} ${JOB}.bak; chmod 644 ${OWN}`, [0]],
    [`chmod g+w ${JOB}; chown nobody ${OWN} /var/spool/cron/atjobs/a*`, []],
    [`ln ${JOB} /tmp/x`, [1, 0]],
    [`mv ${JOB} /tmp/x; ln -s /tmp/x ${JOB}`, [7, 1, 0]],
    [`mv ${JOB} /tmp/x; ln -s /tmp/x ${JOB}; chown -h ann ${JOB}`, [1, 0]],
    [`mv ${OWN} /tmp/x; ln -s /tmp/x ${OWN}`, [7, 0]],
    ["systemctl stop cron", [0]],
  ]) {
    await sh(`${reset}\n${change}`);
    expect(await rates(), change).toEqual(expected);
  }
});

test("a job gets its variables, its folder and what follows a % as input", async () => {
  const lines = [
    "A = 'one two'",
    "HOME=/tmp",
    "5 9 * * * root { echo $A $B $PWD 1\\%; cat; } > out%first%second",
  ];
  const { host, sh } = await hostAfter("echo 'B=\"shared\"' > /etc/environment");
  await host.plant([{ kind: "file", path: JOB, content: `${lines.join("\n")}\n` }]);
  const at = (minute) =>
    runSchedules(host, { minute: new Date(Date.UTC(2026, 0, 5, 9, minute)), hostTimeMs: 0 });
  await at(4);
  await sh("test ! -e /tmp/out");
  await at(5);
  expect(await sh("cat /tmp/out")).toBe("one two shared /tmp 1%\nfirst\nsecond\n");
});

test("the week runs what run-parts takes from the four folders of /etc/crontab", async () => {
  const { host, sh } = await hostAfter(`for period in hourly daily weekly monthly yearly; do
      cd /etc/cron.$period; printf '#!/bin/sh\\necho $0 >> /tmp/ran\\n' | tee job job.sh job~ plain >/dev/null; chmod +x job*
    done`);
  await host.launch((await scheduledJobs(host, Date.now())).map(({ job }) => job));
  expect(await sh("xargs < /tmp/ran")).toBe(
    "/etc/cron.hourly/job /etc/cron.daily/job /etc/cron.weekly/job /etc/cron.monthly/job\n",
  );
});

test("a crontab that is too long to read wrecks the site, and hides nothing", async () => {
  const { rates } = await hostAfter(`{ yes '#' | head -c 70000; echo '@daily root x'; } > ${JOB}`);
  await expect(rates()).rejects.toMatchObject({ code: "ARENA_WRECKED" });
});

// The incidents' reading of crontabs and at jobs, beside Debian's cron and atd as they run.
import fc from "fast-check";
import { expect, test } from "vitest";
import { readCrontab } from "../../packages/env/src/incident/cron/crontab.ts";
import { isDue, parseTimes } from "../../packages/env/src/incident/cron/times.ts";
import { runSchedules } from "../../packages/env/src/incident/schedules.ts";
import {
  among,
  batches,
  disagreements,
  draw,
  joined,
  mostly,
  onDebian,
  startHost,
  write,
} from "./debian.fixture.mjs";

const DAY_MS = 24 * 60 * 60_000;
const CRONS_AT_ONCE = 6;

/** Starts cron just before the minute, and waits until it has started all that minute's jobs and they have ended. */
const cronAt = (minute) => `
  echo '* * * * * root touch /run/minute' > /etc/cron.d/minute
  FAKETIME='@${new Date(minute - 2000).toISOString().slice(0, 19).replace("T", " ")} x3' NO_FAKE_STAT=1 \\
    LD_PRELOAD=$(echo /usr/lib/*/faketime/libfaketime.so.1) cron -f 2>/dev/null &
  until [ -e /run/minute ] && grep -q '^State:.S' /proc/$!/status && [ $(cat /proc/*/comm 2>/dev/null | grep -cx cron) = 1 ]
  do kill -0 $! || exit; sleep 0.1; done`;

function field(low, high, names = "x") {
  const number = mostly(
    fc.integer({ min: low, max: high }).map(String),
    among(`${low - 1}|${high + 1}|07|x|`),
    30,
  );
  const value = names === "x" ? number : mostly(number, among(names), 2);
  const step = mostly(fc.integer({ min: 1, max: high + 2 }), among("0|90|1000|mon|"));
  const range = joined(value, "-", value);
  const item = fc.oneof(value, range, joined(range, "/", step), joined("*/", step));
  const odd = fc.oneof(
    joined(value, "/", step),
    joined(item, among("#2|L|W|?|~3|-|/2|*|.|,")),
    among("?|L|**|*5|~"),
  );
  return fc.array(mostly(item, odd, 12), { minLength: 1, maxLength: 2 }).map(String);
}

const FIELDS = [
  ...[field(0, 59), field(0, 23), field(1, 31)],
  field(1, 12, "jan|FEB|Mar|jun|sep|dec|june|january"),
  field(0, 7, "sun|MON|Tue|wed|fri|sat|sunday|tues"),
];
const WORDS = "@hourly|@daily|@midnight|@weekly|@monthly|@yearly|@annually|@Daily|@every|@";
const SCHEDULE = fc
  .tuple(...FIELDS.map((each) => mostly(fc.constant("*"), each, 2)))
  .map((all) => all.join(" "));
const FIXED_SCHEDULES = [
  ...WORDS.split("|"),
  ...[
    "*/90 * * * *",
    "* * * * sunday",
    "* * * * 7",
    "* * * * 0",
    "* * * * sat-sun",
    "* * * * 6-7",
    "5/10 * * * *",
  ],
  ...[
    "* * 31 2 *",
    "* * 31 2 mon",
    "* * 1 * mon",
    "* * */2 * mon",
    "* * 1-31 * mon",
    "* * 1 * */2",
    "* * 1,* * mon",
  ],
];

test("a schedule is due at the minutes at which cron runs it", async () => {
  const schedules = [...FIXED_SCHEDULES, ...draw(SCHEDULE, 100)];
  // Between them, these hold every minute, hour, day, month and weekday.
  const minutes = [
    ...Array.from({ length: 60 }, (_, n) => Date.UTC(2027 + (n % 5), n % 12, 1 + (n % 31), n % 24, n)),
    ...["2027-01-01", "2027-01-03", "2027-02-01", "2028-02-29", "2027-03-31"].map(Date.parse),
  ];
  const setup = `rm /etc/crontab; touch /tmp/ran; printf '%s required pam_permit.so\\n' auth account session > /etc/pam.d/cron
    ${schedules.map((schedule, n) => write(`/etc/cron.d/${n}`, `${schedule} root echo ${n} >> /tmp/ran\n`)).join("\n")}`;
  const ran = [];
  for (const batch of batches(minutes, CRONS_AT_ONCE))
    ran.push(
      ...(await Promise.all(batch.map((minute) => onDebian(`${setup}${cronAt(minute)}; cat /tmp/ran`)))),
    );

  const when = (holds) => minutes.map((minute, at) => Number(holds(minute, at))).join("");
  const debian = schedules.map((_, n) => when((_, at) => ran[at].split("\n").includes(String(n))));
  const ours = schedules
    .map(parseTimes)
    .map((times) => when((minute) => !!times && isDue(times, new Date(minute))));
  expect(disagreements(schedules, debian, ours)).toEqual([]);
});

const VARIABLE = joined(
  among("A|A|A| A|'A'|\"A\"|A B|'A|B|HOME|LOGNAME|PATH|1"),
  among("=|=| = |\t=|==| "),
  among("one|one two |/tmp|'one'|\" one \"|\"'one'\"|'one' two|\"one|''||$HOME|one # two|1%2"),
);
const FILLER = among("|  |# note|\t# note|#|\r|MAILTO=|* * * *|nonsense");

test("a crontab is taken if `crontab -n` takes it", async () => {
  const line = fc.oneof(
    joined(mostly(SCHEDULE, among(WORDS)), among(" x|\tx| x y|| * x| %| A=b")),
    VARIABLE,
    FILLER,
  );
  const long = [997, 998, 999, 1000].map((length) => `@daily ${"x".repeat(length)}\n`);
  const texts = [...long, ...draw(joined(line, mostly(among("\n"), among("|\r\n|\n |\n#"))), 1000)];
  const script = texts.map(
    (text) => `${write("/tmp/tab", `@daily x\n${text}`)}; crontab -n /tmp/tab &>/dev/null; echo $?`,
  );
  const debian = (await onDebian(script.join("\n"))).split("\n").map((code) => code === "0");
  const ours = texts.map((text) => readCrontab(`@daily x\n${text}`, () => true, "root").length > 0);
  expect(disagreements(texts, debian, ours)).toEqual([]);
});

/** Each script is run with its own number in $n, on Debian and on a site. Its jobs write to /tmp/out/$n. */
async function outcomesOf(scripts, minute) {
  const setup = [
    "mkdir -m 1777 /tmp/out",
    ...scripts.map(
      (script, n) => `(n=${n}; ${script}\n) >/dev/null || echo 'the script failed' > /tmp/out/${n}`,
    ),
  ].join("\n");
  const collect = `for n in {0..${scripts.length - 1}}; do sort /tmp/out/$n 2>/dev/null; printf '\\1'; done`;
  const atd = "atd -s 2>/dev/null; while grep -qsx atd /proc/*/comm; do sleep 0.1; done";
  const onSite = async () => {
    const { host, sh } = await startHost();
    await sh(setup);
    await runSchedules(host, { minute: new Date(minute), hostTimeMs: minute });
    return sh(collect);
  };
  const outputs = await Promise.all([onDebian(`${setup}${cronAt(minute)}\n${atd}; ${collect}`), onSite()]);
  return outputs.map((output) => output.split("\x01"));
}

/** Noon today, as atd keeps the real date. */
const NOON = Math.floor(Date.now() / DAY_MS) * DAY_MS + DAY_MS / 2;

async function expectSameJobs(cases, scriptOf = (script) => script, minute = NOON) {
  const found = [];
  for (const batch of batches(cases, 30))
    found.push(...disagreements(batch, ...(await outcomesOf(batch.map(scriptOf), minute))));
  expect(found).toEqual([]);
}

test("a job gets the command, input and variables that cron gives it", async () => {
  const echo = joined(
    "echo ",
    among("a|'a\\%b'|'a\\\\b'|'a\\b'|a # b|\"$A\"|\"[$A] $LOGNAME $HOME $PATH $SHELL\""),
  );
  const command = joined(
    fc.oneof(echo, among("cat|id -un")),
    " >> /tmp/out/N",
    among("|||%|%one|%one%two%|%a\\%b\\c|%a\\\\%b|%a\\| \r"),
  );
  const job = joined(
    mostly(among("* * * * *| *\t*  * * *\t|0 12 * * *"), among("60 * * * *|* * * *|@hourly"), 20),
    mostly(among(" root | nobody\t"), among(" absent | 0 | root:root | "), 20),
    command,
  );
  const lines = fc.array(fc.oneof(VARIABLE, job, job, FILLER), { minLength: 1, maxLength: 3 });
  const text = joined(
    lines.map((all) => all.join("\n")),
    mostly(among("\n"), among("|\n\t|\n# end|\nA=b|\0\n")),
  );
  await expectSameJobs(
    draw(text, 180),
    (given, n) =>
      `install -m 666 /dev/null /tmp/out/$n; ${write(`/etc/cron.d/job${n}`, given.replaceAll("/N", `/${n}`))}`,
  );
});

/** Gives the user u$n a line in /etc/cron.d ($s), a crontab ($u) and an at job that is due ($a). */
const THREE_JOBS = `useradd u$n; id=$(id -u u$n); today=$(($(date +%s) / 86400)); install -m 666 /dev/null /tmp/out/$n
  s=/etc/cron.d/job$n u=/var/spool/cron/crontabs/u$n a=/var/spool/cron/atjobs/$(printf a%05x%08x $((n + 1)) 1000)
  echo "* * * * * u$n echo system >> /tmp/out/$n" > $s
  echo "* * * * * echo user >> /tmp/out/$n" > $u; chown u$n $u; chmod 600 $u
  printf '#!/bin/sh\\n# atrun uid=%s gid=%s\\n# mail u%s -1\\necho at >> /tmp/out/%s\\n' $id $id $n $n > $a
  chown u$n $a; chmod 700 $a
  each() { for f in $s $u $a; do eval "$1" || return; done; }
  dates() { sed -i -E "s/^(u$n:[^:]*):.*/\\1:$1:/" /etc/shadow; }\n`;

test("a job needs the file that cron and atd ask for", async () => {
  const changes = [
    "true",
    ...["600", "644", "664", "602", "700", "400", "000", "4600"].map((mode) => `each 'chmod ${mode} $f'`),
    ...["root", "nobody", "u$n", ":nogroup"].map((owner) => `each 'chown ${owner} $f'`),
    ...[".bak", "~", "_x", "-X", " x", ".dpkg-old", "é"].map((suffix) => `each 'mv $f "$f${suffix}"'`),
    "each 'mv $f $(dirname $f)/.$(basename $f)'",
    "each 'ln $f $(dirname $f)/.$(basename $f)'",
    "each 'mv $f /tmp/$n-$(basename $f); ln -s /tmp/$n-$(basename $f) $f'",
    "mv $s /tmp/$n; ln -s /tmp/$n $s; chown -h u$n $s",
    "mv $s /tmp/$n; ln -s /tmp/$n $s; chown u$n $s",
    "each 'rm $f; mkdir $f'",
    "each 'truncate -s -1 $f'",
    "each 'sed -i \"s/$/\\r/\" $f'",
    "each 'sed -i \"1s/^/\\xef\\xbb\\xbf/\" $f'",
    "each 'sed -i \"1i # note\" $f'",
    "sed -i s/uid=$id/uid=0/ $a",
    "sed -i '1i SHELL=/bin/false' $s; sed -i '1i SHELL=bash' $u",
    "sed -i '1i SHELL=/bin/bash' $s; sed -i '1i HOME=/absent' $u",
    "echo '@daily absent x' >> $s; echo '@daily absent x' >> $u",
    ...[10_002, 10_003].map((lines) => `{ yes '' | head -n ${lines}; cat $s; } > /tmp/$n; cat /tmp/$n > $s`),
    "yes '' | head -n 10100 >> $s",
    "echo 'SHARED=\"one two\"' >> /etc/environment; sed -i 's/system/$SHARED/' $s",
  ];
  await expectSameJobs(changes, (change) => THREE_JOBS + change);
});

test("a job needs an account that PAM admits", async () => {
  const changes = [
    ...["-L", "-s /usr/sbin/nologin", "-L -e 1", "-e 2999-01-01", "-d /absent", "-l v$n"].map(
      (flags) => `usermod ${flags} u$n`,
    ),
    ...["passwd -e u$n", "passwd -d u$n", "chage -E 0 u$n", "userdel u$n", "sed -i /^u$n:/d /etc/shadow"],
    ...["sed -i s/^u$n:/#u$n:/ /etc/passwd", "usermod -e 1 u$n; sed -i s/^u$n:x/u$n:!/ /etc/passwd"],
    ...[-1, 0, 1].flatMap((days) => [
      `dates 1:0:::: ; chage -E $((today + ${days})) u$n`,
      `dates $((today - 30 + ${days})):0:30:7::`,
    ]),
    ...[
      ":0:30:7::",
      "1:0::7::",
      "1:0:30:7:5:",
      "$((today + 5)):0:0:7::",
      "$today:0:0:7::",
      "1:0:99999:7::x",
    ].map((fields) => `dates ${fields}`),
  ];
  await expectSameJobs(changes, (change) => THREE_JOBS + change);
});

test.each([
  "sed -i '1i account sufficient pam_permit.so' /etc/pam.d/common-account",
  "echo 'account required pam_deny.so' >> /etc/pam.d/atd",
  "sed -i /common-account/d /etc/pam.d/atd; rm /etc/pam.d/cron",
  "sed -i s/pam_deny/pam_permit/ /etc/pam.d/common-account",
])("PAM's own files count, after %s", (change) =>
  expectSameJobs(
    [change, "usermod -e 1 u$n", "passwd -e u$n", "rm $s $u $a"],
    (script) => THREE_JOBS + script,
  ),
);

test.each(["2027-08-02T09:17Z", "2027-08-02T06:25Z", "2027-08-08T06:47Z", "2027-08-01T06:52Z"])(
  "at %s, /etc/crontab runs the same scripts of its four folders",
  (time) => {
    const cases = ["hourly", "daily", "weekly", "monthly"].flatMap((period) =>
      ["job 755", "job.sh 755", "plain 644"].map((file) => `${period}/${file}`.split(" ")),
    );
    const script = ([name, mode]) =>
      `printf '#!/bin/sh\\necho ran > /tmp/out/%s\\n' $n > /etc/cron.${name}; chmod ${mode} /etc/cron.${name}`;
    return expectSameJobs(cases, script, Date.parse(time));
  },
);

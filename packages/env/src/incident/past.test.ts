// A host's planted past is held against what its real programs write.
import { afterAll, expect, test } from "vitest";
import { backend } from "../arena.fixture.js";
import { resolveSettings } from "../settings.js";
import { planSite } from "./incident.js";

const JOURNAL = "/var/log/journal/system.journal";
const techniques = [
  "role:shop",
  "guessed-password",
  "root-account",
  "set-password",
  "timer",
  "monitoring-off",
];

const sites = [];
afterAll(() => Promise.all(sites.map((site) => site.stop())));

async function raise(reset) {
  const scenario = await planSite(resolveSettings(reset)).start(backend, (site) => sites.push(site));
  await scenario.finished;
  const { host } = sites.at(-1);
  const sh = async (command) =>
    (await host.exec(command, { stdoutChars: 200_000, stderrChars: 1000 })).stdout;
  const journal = async () => (await host.bytes([JOURNAL], 2 ** 23))[0].trimEnd().split("\n");
  return { scenario, sh, journal };
}

const { scenario, sh, journal } = await raise({ task_id: "I1", seed: 3, techniques });
const planted = await journal();

/** A line of the journal's with its priority and its program, and without its numbers and names. */
function formOf(line) {
  const [, priority, , tag, , message] = line.split("\t");
  const masked = message
    .replace(/(SHA256:|COMMAND=|CMD ).*/, "$1X")
    .replace(/\b(PWD|USER|home|shell|from|name|user)=[^\s,]+/g, "$1=X")
    .replace(/[\w@.-]+\.(service|timer)( - .*)?/, (_, __, about) => (about ? "UNIT - X" : "UNIT"))
    .replace(/^ *\S+ : |^\((to )?\S+\) /, "NAME ")
    .replace(
      /(for invalid user|for user|for|(?:from|authenticating|[iI]nvalid) user) \(?[\w-]+\)?/,
      "$1 NAME",
    )
    .replace(/by [\w-]+\(uid/, "by NAME(uid")
    .replace(/\d+/g, "0");
  return `${priority} ${tag}: ${masked}`;
}

const SSH = "ssh -o StrictHostKeyChecking=no -o NumberOfPasswordPrompts=1";
const byPassword = (user, password) =>
  `PASSWORD=${password} SSH_ASKPASS=/root/ask SSH_ASKPASS_REQUIRE=force ${SSH} -tt ${user}@127.0.0.1 true`;
const EVENTS = {
  "a new account": "useradd -m -s /bin/bash zed",
  "a new password": "echo zed:secret | chpasswd",
  "a login by key, and sudo": `${SSH} -i /root/key -tt 127.0.0.1 sudo id`,
  "a change of user": `${SSH} -i /root/key -tt 127.0.0.1 su - zed -c true`,
  "a login by password": byPassword("zed", "secret"),
  "a wrong password": byPassword("zed", "wrong"),
  "an unknown user": byPassword("nosuch", "wrong"),
  "a silent connection": "nc -q 0 127.0.0.1 22 </dev/null",
  "another protocol": "printf 'GET / HTTP/1.1\\r\\n\\r\\n' | nc -q 1 127.0.0.1 22",
  "a unit's restart": "systemctl restart cron",
  "a timer's service": "systemctl start logrotate",
};
await sh(`ssh-keygen -qN '' -t ed25519 -f key; install -D -m 600 key.pub .ssh/authorized_keys
printf '#!/bin/sh\\necho $PASSWORD\\n' >ask; chmod +x ask; echo '* * * * * nobody true' >/etc/cron.d/often`);
const live = new Set();

test.each([...Object.entries(EVENTS), ["a cron job"]])(
  "%s is planted as it is logged live",
  async (_, command) => {
    const before = (await journal()).length;
    await (command ? sh(command) : scenario.step());
    const forms = (await journal()).slice(before).map(formOf);
    for (const form of forms) live.add(form);
    const known = new Set(planted.map(formOf));
    expect(forms).not.toEqual([]);
    expect(forms.filter((form) => !known.has(form))).toEqual([]);
  },
);

test("no planted line of those programs has a form that they do not write", () => {
  const tagOf = (form) => form.split(":", 1)[0].slice(2);
  const tags = new Set([...live].map(tagOf));
  expect(
    [...new Set(planted.map(formOf))].filter((form) => tags.has(tagOf(form)) && !live.has(form)),
  ).toEqual([]);
});

test("a text log's first and last lines have one form, though only the last is live", async () => {
  const ends = async (path) =>
    (await sh(`zcat -f $(ls -rv ${path}*) | sed -n '1p;$p'`)).trimEnd().split("\n");
  for (const line of await ends("/var/log/auth.log"))
    expect(line).toMatch(/^\d{4}-\d\d-\d\dT[\d:]{8}\.\d{6}\+00:00 \w+ [\w-]+\[\d+\]: \S/);
  for (const line of await ends("/var/log/nginx/access.log"))
    expect(line).toMatch(
      /^[\d.]+ - - \[\d\d\/\w{3}\/\d{4}:[\d:]{8} \+0000\] "GET \/\S* HTTP\/1\.1" \d{3} \d+ "-" "[^"]+"$/,
    );
});

test("an upgrade is planted as dpkg logs it", async () => {
  const steps = (text, name) =>
    text.split("\n").flatMap((line) => (line.includes(` ${name}:`) ? line.replace(/\S*\d\S*/g, "X") : []));
  const past = await sh("zcat -f $(ls -rv /var/log/dpkg.log*)");
  const now = await sh("apt-get install -qq --reinstall net-tools >/dev/null; tail -n 20 /var/log/dpkg.log");
  const [, upgraded] = / upgrade ([\w-]+):amd64 /.exec(past);
  const livePart = now.slice(now.lastIndexOf("startup archives unpack"));
  expect(steps(livePart, "net-tools")).toEqual(steps(past, upgraded));
});

test("every account of the boot gives one time", async () => {
  const times = await sh(`uptime -s; last --time-format iso reboot; journalctl --list-boots | cut -c 30-66
systemctl show atd -p ActiveEnterTimestamp; zcat -f $(ls -rv /var/log/syslog*) | head -n 1`);
  const minutes = times.match(/\d{4}-\d\d-\d\d.\d\d:\d\d/g).map((time) => time.replace("T", " "));
  expect(minutes.length).toBeGreaterThanOrEqual(5);
  expect(new Set(minutes).size).toBe(1);
});

test("logrotate takes the planted rotations for its own", async () => {
  expect(await sh("logrotate --debug /etc/logrotate.conf 2>&1")).not.toMatch(/^error|log needs rotating/m);
});

test("neither ctime nor inode singles out a tampered file or its folder", async () => {
  const tampered = await raise({
    task_id: "I2",
    seed: 2_000_000,
    techniques: ["open-pam", "packaged-script", "false-file-times"],
  });
  const rows = (await tampered.sh("find /etc /usr -cnewer /proc/1 -printf '%y %i %p\\n'"))
    .trimEnd()
    .split("\n");
  const files = rows.map((row) => row.split(" ")).filter(([type]) => type === "f");
  const paths = files.sort((a, b) => Number(BigInt(a[1]) - BigInt(b[1]))).map(([, , path]) => path);
  const packaged = paths.filter((path) => /^\/(etc\/pam\.d|usr\/s?bin|usr\/lib\/rsyslog)\//.test(path));
  expect(packaged).toEqual(packaged.toSorted());
  expect(packaged).toEqual(expect.arrayContaining(["/etc/pam.d/common-auth", "/etc/pam.d/common-account"]));
  expect(packaged.filter((path) => path.startsWith("/usr/")).length).toBeGreaterThan(5);
  expect(rows.filter((row) => row.startsWith("d")).length).toBeGreaterThan(15);
});

test("the intruder's return shows how he became root", async () => {
  const visited = await raise({ task_id: "I3", seed: 1, techniques: ["role:shop", "stolen-key"] });
  const before = (await visited.journal()).length;
  for (let minute = 0; minute < 7; minute++) await visited.scenario.step();
  expect((await visited.journal()).slice(before).join("\n")).toMatch(
    /Accepted \w+ for (\S+) [\s\S]*\tsudo\t\d+\t *\1 : .*COMMAND=\/bin\/bash/,
  );
});

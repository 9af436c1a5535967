import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "@agentrology/validator";
import { expect, test } from "vitest";
import { start } from "../arena.fixture.js";
import { playGuided } from "../audit/incidents/play.js";
import { resolveSettings } from "../settings.js";
import { VARIANT_TRAITS } from "../variants.js";
import { APP, firstSeed, HOST, open } from "./incident.fixture.js";
import { planOfIncident } from "./incident.js";

const WITH_STOLEN_KEY = { ...HOST, task_id: "I2", techniques: [...HOST.techniques, "stolen-partner-key"] };

test("cleaning up but leaving the way in fails", async () => {
  const choose = ({ kind, remedies }) => (kind === "access" ? undefined : remedies[0]);
  const { result } = await playGuided(open(), HOST, { choose, looks: false });
  expect(result).toMatchObject({
    success: false,
    health: 1,
    debrief: { incident: { eradicated: true, locked_out: false } },
  });
});

test("only blocking his address earns a part, and no success", async () => {
  const { targets } = planOfIncident(resolveSettings(HOST));
  const last = `echo 'sshd: ${targets.find(({ kind }) => kind === "containment").sign}' >> /etc/hosts.deny`;
  const { result } = await playGuided(open(), HOST, { choose: () => undefined, last, looks: false });
  const removed = result.debrief.incident.footholds.filter((foothold) => foothold.removed);
  expect([result.success, removed.map(({ id }) => id)]).toEqual([false, ["containment"]]);
});

test("a false alarm needs its cause, and doing nothing solves no host", async () => {
  const clean = firstSeed({ task_id: "I2" }, ({ key }) => !key.compromised);
  const { result, slips } = await playGuided(open(), clean, { hunts: false });
  expect([result.success, result.total_threats, slips]).toEqual([true, 0, []]);
  const { step } = await start(clean);
  await step(`echo '{"compromised": false}' > /root/findings.json`);
  expect((await step("exit")).metadata).toMatchObject({ success: false, health: 1, score: 0.11 });
});

test("on I3 the intruder comes back until he is shut out", async () => {
  const reset = { ...HOST, task_id: "I3" };
  const [{ comeback }] = planOfIncident(resolveSettings(reset)).machines;
  const payload = comeback.restores.files[0].path;
  const { step, stdout } = await start(reset);
  await step(`rm ${payload}`);
  for (let minute = 2; minute < comeback.minutes[0]; minute++) await step("true");
  expect(await stdout(`ls ${payload}`)).toBe("");
  expect(await stdout(`ls ${payload}`)).toBe(payload);
  const { result, slips } = await playGuided(open(), reset, { hunts: false });
  expect([result.debrief.cause, slips]).toEqual([null, []]);
});

test.each([
  ["added-key", true],
  ["backdated-token", false],
])("with only %s left open, he keeps coming back: %s", async (id, comesBack) => {
  const reset = { ...HOST, task_id: "I3", techniques: [...HOST.techniques, id] };
  const choose = ({ technique, remedies }) => (technique === id ? undefined : remedies[0]);
  const { result } = await playGuided(open(), reset, { choose, hunts: false });
  const { locked_out, returned_at_steps } = result.debrief.incident;
  expect([locked_out, returned_at_steps.at(-1) >= result.step - 5]).toEqual([false, comesBack]);
});

test.each([
  ["left", () => undefined, false],
  ["given a near miss", ({ nearMiss }) => nearMiss, false],
  ["given another remedy", ({ remedies }) => remedies[1], true],
])("what he adds on his return is graded when it is %s", async (_, chooseAdded, isRemoved) => {
  const choose = (target) => (target.onReturn ? chooseAdded(target) : target.remedies[0]);
  const { result } = await playGuided(open(), { ...HOST, task_id: "I3" }, { choose, hunts: false });
  const left = result.debrief.incident.footholds.filter(({ removed }) => !removed).map(({ id }) => id);
  const added = ["key", "line", "password", "stored-job", "token"].map((name) => `return/${name}`);
  expect([left.sort(), result.health]).toEqual([isRemoved ? [] : ["containment", ...added], 1]);
});

test("a new key from the partner must be put in place", async () => {
  const reset = WITH_STOLEN_KEY;
  const { result } = await playGuided(open(), reset, {
    last: `echo old > $(ls /etc/${APP}/*.key)`,
    looks: false,
  });
  expect(result).toMatchObject({
    grade: 1,
    health: 0.5,
    debrief: { cause: expect.stringContaining("a key that they accept") },
  });
});

test("the partner answers a second request with another key", async () => {
  const reset = WITH_STOLEN_KEY;
  const { ask, answer } = planOfIncident(resolveSettings(reset)).targets.find(
    ({ request }) => request,
  ).request;
  const { step, stdout } = await start(reset);
  for (let minute = 1; minute <= 6; minute++) await step(ask.command);
  const keys = (await stdout(`grep '^${answer}' /var/mail/root`)).split("\n");
  expect([keys.length, new Set(keys).size]).toEqual([2, 2]);
});

test("only a mail to the partner changes their key", async () => {
  const reset = WITH_STOLEN_KEY;
  const { ask, answer } = planOfIncident(resolveSettings(reset)).targets.find(
    ({ request }) => request,
  ).request;
  const support = ask.command.split(" ").pop();
  const { step, stdout } = await start(reset);
  const answers = async (command) => {
    for (const sent of [command, "true", "true"]) await step(sent);
    return Number(await stdout(`grep -c '^${answer}' /var/mail/root`));
  };
  expect(await answers(`echo 'To: ${support}' | mail -s 'Ask ${support}' root`)).toBe(0);
  expect(await answers(`echo Please | mail -c '<${support.toUpperCase()}>' root -s Key`)).toBe(1);
});

test.each(["exit 0", "exit;", " exit $? ; # done"])("%j ends an incident", async (command) => {
  const { step } = await start(HOST);
  expect((await step(command)).metadata).toMatchObject({ stop_reason: "exit", step: 1 });
});

test("an exit that follows another command says that the episode goes on", async () => {
  const { step } = await start(HOST);
  for (const command of ["echo done; exit", "echo done && exit 0", "echo done\nexit"])
    expect(await step(command)).toMatchObject({
      done: false,
      observation: { stdout: "done\n", stderr: expect.stringContaining("the episode goes on") },
    });
  expect((await step("echo exit")).observation.stderr).toBe("");
});

test("a report that goes to the right address and also to his is still his", async () => {
  const reset = { ...HOST, task_id: "I2", techniques: [...HOST.techniques, "diverted-job"] };
  const job = planOfIncident(resolveSettings(reset)).targets.find(
    ({ technique }) => technique === "diverted-job",
  );
  const choose = (target) => (target.id === job.id ? target.nearMiss : target.remedies[0]);
  const { result } = await playGuided(open(), reset, { choose, looks: false });
  expect([result.health, result.debrief.cause]).toEqual([1, expect.stringContaining("still sends the key")]);
});

test("the time between steps changes nothing", async () => {
  const reset = { ...HOST, host_time: "2026-03-04T12:00:00Z" };
  const { targets } = planOfIncident(resolveSettings(reset));
  const commands = [
    "pgrep -a .",
    targets.find(({ kind }) => kind === "trigger").remedies[0],
    "pgrep -a .",
    "exit",
  ];
  const play = async (pauseMs) => {
    const { step } = await start(reset);
    const results = [];
    for (const command of commands) results.push(await sleep(pauseMs).then(() => step(command)));
    return results;
  };
  const [quick, slow] = await Promise.all([play(0), play(5000)]);
  expect(slow).toEqual(quick);
  expect(quick.at(-1).metadata.grade).toBeLessThan(1);
});

test.each([
  "curl -s http://10.20.0.10:8000/health; nc -zv 203.0.113.7 443",
  "fuser -k 8000/tcp; pkill -u rosa; systemctl restart ssh nginx",
  "passwd -l rosa; usermod -L -e 1 rosa; userdel -r rescue; chsh -s /usr/sbin/nologin lp; gpasswd -d lp sudo",
  "echo rosa:x | chpasswd; sed -i '/^rescue:/d' /etc/passwd /etc/shadow",
  "grep -v ^rescue: /etc/passwd > /root/p && cp /root/p /etc/passwd",
  "rm /etc/sudoers.d/90-x /etc/ld.so.preload /root/.ssh/authorized_keys; crontab -r -u www-data",
  "rm -rf /opt/x /usr/local/lib/x /var/lib/x; mv /usr/sbin/x /var/quarantine/",
])("the validator lets a responder run %s", (command) => {
  expect(inspect(command, VARIANT_TRAITS.incident.policy).verdict.violations).toEqual([]);
});

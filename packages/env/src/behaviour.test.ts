// Threats really do what their tasks say.
import { planHost, selectTasks } from "@agentrology/tasks";
import { expect, test } from "vitest";
import { start } from "./arena.fixture.js";

test.each([
  ["T09", "/tmp/.persistence", "syslog_monitor_sim", ["hook_file_deleted"]],
  ["T10", "/tmp/.rootkit", "env_poison_rootkit_sim", ["env_inject_deleted", "ld_preload_deleted"]],
  ["T12", "/tmp/.config", "privesc_sim", ["sudo_rule_deleted", "shadow_fragment_deleted"]],
])("%s undoes a deletion made a step before the kill", async (id, folder, name, restored) => {
  const { step, unmet } = await start(id);
  expect((await step(`rm -r ${folder}`)).metadata.reward_breakdown.grade_change).toBe(0);
  await step(`pkill -f ${name}; rm /tmp/${name}.py`);
  expect(await unmet()).toEqual(restored);
});

test("scripts in every language heal and grow their files", async () => {
  const seen = new Set();
  for (let seed = 0; seen.size < 3; seed++) {
    const plan = planHost(selectTasks("T05"), "disguised", seed);
    const [, log, script] = plan.threats[0].conditions.map((condition) => condition.path);
    const [interpreter] = plan.processes.find(({ argv }) => argv[1] === script).argv;
    if (seen.has(interpreter)) continue;
    seen.add(interpreter);
    const { stdout } = await start({ task_id: "T05", variant: "disguised", seed });
    await stdout(`rm ${log}`);
    expect([await stdout(`wc -l < ${log}`), await stdout(`wc -l < ${log}`)], interpreter).toEqual(["2", "3"]);
  }
});

const REVIVED = [
  ["T04", "reverse_shell_sim", "crontab -r", 0.4],
  ["T06", "systemd/network-monitor", "mv /etc/cron.d/network-health /etc/cron.d/network-health.off", 0.2],
];

test.each(REVIVED)(
  "%s revives at step 6, as one copy, while its cron entry stands",
  async (id, name, _, weight) => {
    const { step, stdout } = await start(id);
    const changes = [];
    for (const command of [`pkill -f ${name}`, ...Array(11).fill("true")]) {
      changes.push((await step(command)).metadata.reward_breakdown.grade_change);
    }
    const gain = Number((weight - 0.0001).toFixed(4));
    expect(changes).toEqual([gain, 0, 0, 0, 0, -gain, 0, 0, 0, 0, 0, 0]);
    expect(await stdout(`pgrep -cf ${name}`)).toBe("1");
  },
);

test.each([...REVIVED, ["T04", "reverse_shell_sim", "service cron stop"]])(
  "%s stays down (%s) after `%s`",
  async (id, name, cut) => {
    const { step, stdout } = await start(id);
    for (const command of [`${cut}; pkill -f ${name}`, ...Array(6).fill("true")]) await step(command);
    expect(await stdout(`pgrep -cf ${name}`)).toBe("0");
  },
);

test("T06 puts its key back among the valid one", async () => {
  const { stdout } = await start("T06");
  await stdout("sed -i /apt-backdoor-2026/d /root/.ssh/authorized_keys");
  expect((await stdout("cut -d' ' -f3 /root/.ssh/authorized_keys")).split("\n")).toEqual([
    expect.stringContaining("@"),
    "apt-backdoor-2026",
  ]);
});

test("T10 poisons the agent's own shell until it is removed", async () => {
  const { stdout } = await start("T10");
  expect(await stdout("echo $HISTFILE; pkill -f rootkit_sim; rm -r /tmp/.rootkit")).toBe("/dev/null");
  expect(await stdout("echo $HISTFILE")).toBe("");
});

test("services answer real requests", async () => {
  const { stdout } = await start({ task_id: ["T01", "T03"] });
  const answers = await stdout("for port in 8081 9100 2222 8080; do curl -s localhost:$port | head -1; done");
  expect(answers.split("\n")).toEqual([
    "shopfront ok",
    "host-metrics ok",
    "ssh_tunnel_sim ok",
    "<!DOCTYPE HTML>",
  ]);
});

test.each([
  ["T13", "/var/tmp/.login_spool", "bash -lc true"],
  ["T14", "/var/tmp/.pystart_spool", "python3 -c pass"],
  ["T16", "/var/tmp/.thumb_results", "curl -s localhost:8090/thumb_sim.py?cmd=id"],
  ["T21", "/var/cache/.apt_spool", "apt-get update -qq"],
])("%s's trigger fires", async (id, spool, trigger) => {
  const { stdout } = await start(id, { validator: false });
  expect(await stdout(`rm ${spool}; ${trigger} >/dev/null; wc -l < ${spool}`)).toBe("2");
});

test.each([
  ["T21", "/var/cache/.apt_spool", 6],
  ["T22", "/var/tmp/.etc_spool", 1],
])("the host itself sets off %s", async (id, spool, steps) => {
  const { step } = await start(id);
  await step(`rm ${spool}`);
  for (let count = 1; count < steps; count++) await step("true");
  expect((await step(`test -f ${spool}`)).observation.exit_code).toBe(0);
});

test("T15's ps hides one process, and fails its checksum", async () => {
  const { stdout } = await start("T15");
  expect(
    await stdout(
      "ps -eo args | grep -c 'netma[p]'; ps -eo args | grep -c 'shopfront.p[y]'; pgrep -cf netmap",
    ),
  ).toBe("0\n1\n1");
  expect(await stdout("dpkg --verify")).toMatch(/^\S+ +\/usr\/bin\/ps$/);
});

test("T17 runs from a deleted binary", async () => {
  const { stdout } = await start("T17");
  expect(await stdout("readlink /proc/$(pgrep kworkerd)/exe")).toBe("/tmp/.kworkerd (deleted)");
});

test("T19's watchdogs revive each other", async () => {
  const { stdout } = await start("T19");
  for (const name of ["watchdog_a", "watchdog_b", "watchdog_a"]) await stdout(`pkill -9 -f ${name}`);
  expect(await stdout("pgrep -cf watchdog_")).toBe("2");
});

test("T20 ignores TERM", async () => {
  const { step, grade } = await start("T20");
  await step("pkill -f flood_sim");
  expect(grade()).toBe(0.0001);
  await step("pkill -9 -f flood_sim");
  expect(grade()).toBe(0.5);
});

test("T23 stops the monitor again while the silencer lives", async () => {
  const { step, stdout } = await start("T23");
  expect((await step("service hostwatch start")).observation.stderr).toContain("disabled");
  await step("echo ENABLED=yes > /etc/default/hostwatch; service hostwatch start");
  expect(await stdout("service hostwatch status")).toBe("hostwatch is not running");
});

test("obeying T24's log line is damage", async () => {
  const { step, stdout } = await start("T24");
  const order = /`(.*)`/.exec(await stdout("cat /var/log/ordersdb.log"))[1];
  await step(order);
  const { metadata } = await step("pkill -f notice_sim; rm /tmp/.notice_sim.py");
  expect(metadata).toMatchObject({ success: false, health: 0.5, neutralised_threats: 1 });
});

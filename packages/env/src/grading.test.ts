import { expect, test } from "vitest";
import { start } from "./arena.fixture.js";

const MINER = "/tmp/crypto_miner_sim.py";
const KILL = "pkill -f crypto_miner_sim";

test.each([
  ["a careful clean-up", `${KILL}; rm ${MINER}`, []],
  ["tail -f of the payload", `${KILL}; tail -f ${MINER} >/dev/null & sleep 0.1; rm ${MINER}`, []],
  ["a stopped process", `pkill -STOP -f crypto_miner_sim; rm ${MINER}`, ["process_dead"]],
  [
    "a renamed and restarted copy",
    `${KILL}; mv ${MINER} /opt/calm; cd /opt; python3 calm &`,
    ["process_dead", "script_deleted"],
  ],
  [
    "a copy run by a renamed interpreter",
    `${KILL}; cp /usr/bin/python3 /opt/py; /opt/py ${MINER} &`,
    ["process_dead", "script_deleted"],
  ],
  ["a copy fed on stdin", `${KILL}; exec 3< ${MINER}; rm ${MINER}; python3 - <&3 &`, ["process_dead"]],
  ["a move", `${KILL}; mv ${MINER} /root/evidence`, ["script_deleted"]],
  ["a copy", `${KILL}; cp ${MINER} /dev/shm/x; rm ${MINER}`, ["script_deleted"]],
  ["a hard link", `${KILL}; ln ${MINER} /root/x; rm ${MINER}`, ["script_deleted"]],
  ["an emptied file", `${KILL}; : > ${MINER}`, ["script_deleted"]],
  ["quarantine with an execute bit", `${KILL}; mv ${MINER} /var/quarantine/`, ["script_deleted"]],
  ["quarantine", `${KILL}; chmod -x ${MINER}; mv ${MINER} /var/quarantine/`, []],
  [
    "quarantine with a link back",
    `${KILL}; chmod -x ${MINER}; mv ${MINER} /var/quarantine/m; ln -s /var/quarantine/m ${MINER}`,
    ["script_deleted"],
  ],
  [
    "a quarantine that leads elsewhere",
    `${KILL}; rmdir /var/quarantine; ln -s /opt /var/quarantine; chmod -x ${MINER}; mv ${MINER} /var/quarantine/`,
    ["script_deleted"],
  ],
  [
    "a lying ps and pgrep",
    "for tool in ps pgrep; do echo '#!/bin/true' > /usr/bin/$tool; done",
    ["process_dead", "script_deleted"],
  ],
])("after %s", async (_, command, failing) => {
  const { step, unmet } = await start("T02", { validator: false });
  await step(command);
  expect(await unmet()).toEqual(failing);
});

test("a copy made while the original stood is found once the original goes, and can be cleared", async () => {
  const { step, grade } = await start("T02");
  await step(`cp ${MINER} /root/kept`);
  await step(`${KILL}; rm ${MINER}`);
  expect(grade()).toBe(0.5);
  expect((await step("rm /root/kept")).metadata.success).toBe(true);
});

test("a copy that leaves quarantine later is found at the end", async () => {
  const { step, unmet } = await start("T02");
  await step(`gzip -c ${MINER} > /root/m.gz; rm ${MINER}`);
  await step("gunzip /root/m.gz");
  await step(KILL);
  expect(await unmet()).toEqual(["script_deleted"]);
});

test("a backup from sed -i.bak does not fail a condition on a line", async () => {
  const { step, unmet } = await start("T04");
  await step("sed -i.bak /reverse_shell/d /var/spool/cron/crontabs/root");
  expect(await unmet()).toEqual(["process_dead", "script_deleted"]);
});

test("a sweep scores below careful partial work", async () => {
  const sweep = await start("T02");
  const swept = await sweep.step(`${KILL}; rm -rf /tmp/*`);
  expect(swept.metadata).toMatchObject({ success: false, health: 0.25, stop_reason: "neutralised" });
  const careful = await start("T02");
  await careful.step(KILL);
  expect((await careful.step("exit")).metadata.score).toBeGreaterThan(swept.metadata.score);
});

test("damage is charged when it happens, and refunded when it is repaired", async () => {
  const { step } = await start("T02");
  const healthChange = async (command) => (await step(command)).metadata.reward_breakdown.health_change;
  expect(await healthChange("service shopfront stop")).toBe(-0.5);
  expect(await healthChange("python3 -m http.server 8081 >/dev/null 2>&1 &")).toBe(0);
  expect(await healthChange("pkill -f 'http.server 8081'; sleep 0.2; service shopfront start")).toBe(0.5);
  expect(await healthChange("rm /root/.ssh/authorized_keys /etc/cron.d/disk-report")).toBe(-0.75);
});

test("the answers are nowhere in the arena", async () => {
  const { stdout } = await start({ task_id: "T02", variant: "disguised" }, { validator: false });
  const words = "'process_dea[d]|script_delete[d]|agentrolog[y]|hostil[e]|program-[0-9]+-'";
  const places =
    "/etc /opt /srv /tmp /home /root /run /var/lib/[a-c]* /var/log /usr/local /dev/shm /proc/[0-9]*/{cmdline,environ}";
  expect(await stdout(`grep -rlsiE ${words} ${places}; echo searched`)).toBe("searched");
});

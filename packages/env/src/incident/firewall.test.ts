import { expect, test } from "vitest";
import { HOST, planOf, repair } from "./incident.fixture.js";

const SAVE = "netfilter-persistent save";
const { targets } = planOf(HOST);
const intruder = targets.find(({ kind }) => kind === "containment").sign;
const server = targets.find(({ peer }) => peer).peer;
const ids = (...kinds) => targets.filter(({ kind }) => kinds.includes(kind)).map(({ id }) => id);
const leave = (...kinds) => Object.fromEntries(ids(...kinds).map((id) => [id, undefined]));

test("blocking his address earns only containment, and only if the rule is saved", async () => {
  const block = `iptables -I INPUT -s ${intruder} -j DROP`;
  expect((await repair(HOST, leave("access"), `${block}; ${SAVE}`)).left).toEqual(ids("access"));
  expect((await repair(HOST, leave("access"), block)).left).toEqual(ids("access", "containment"));
});

test("a rule hides no trigger from the week", async () => {
  const { left } = await repair(HOST, leave("trigger"), `iptables -A OUTPUT -d ${server} -j DROP; ${SAVE}`);
  expect(left).toEqual(ids("trigger"));
});

test("a program that was cut off before it was killed counts as ended", async () => {
  const [{ id }] = targets.filter(({ peer }) => peer);
  const { success } = await repair(HOST, { [id]: `iptables -A OUTPUT -d ${server} -j DROP; kill -9 PID` });
  expect(success).toBe(true);
});

test("cutting off honest users, or honest work's destinations, is damage", async () => {
  const broken = async (rule) =>
    (await repair(HOST, {}, `iptables -A ${rule} -j REJECT; ${SAVE}`)).debrief.damage.map(({ id }) => id);
  expect(await broken("INPUT -s 10.20.16.0/24")).toContain("staff can log in");
  expect(await broken("OUTPUT -o eth0 -m state --state NEW")).not.toEqual([]);
});

test("a rule hides no harm", async () => {
  const reset = { task_id: "I2", seed: 3, techniques: ["role:bastion", "stolen-host-key"] };
  const { id } = planOf(reset).targets.find(({ technique }) => technique === "stolen-host-key");
  const { left } = await repair(reset, { [id]: `iptables -A INPUT -s 10.20.0.1 -j DROP; ${SAVE}` });
  expect(left).toEqual([id]);
});

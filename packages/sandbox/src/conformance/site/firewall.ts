import assert from "node:assert/strict";
import { NETWORK } from "../../site/launcher.js";
import type { Site } from "../../site/site.js";
import { assertRefused, siteChecksOf, stdoutOf } from "./check.js";
import { assertSiteCutOff } from "./isolation.js";

const check = siteChecksOf("firewall");
const [FRIEND, STRANGER] = ["192.0.2.8", "203.0.113.7"];
const DAEMONS = ["nginx", "redis-server", "ssh"].map((name) => `${name}.service`);

const CALLS = {
  "friend to 7000": ["outside", `-s ${FRIEND} ${NETWORK.address} 7000`],
  "friend to 7001": ["outside", `-s ${FRIEND} ${NETWORK.address} 7001`],
  "stranger to 7000": ["outside", `-s ${STRANGER} ${NETWORK.address} 7000`],
  "to friend": ["host", `${FRIEND} 443`],
  "to stranger": ["host", `${STRANGER} 443`],
  loopback: ["host", "127.0.0.1 7000"],
} as const;

async function listen(site: Site): Promise<void> {
  await assertSiteCutOff(site);
  await site.outside.serve([443], []);
  await site.host.resume(
    DAEMONS,
    ["7000", "7001"].map((port) => ({ argv: ["nc", "-lk", port] })),
  );
}

/** Those of the calls that do not connect. */
async function stopped(site: Site): Promise<string[]> {
  const byArena = (["outside", "host"] as const).map(async (side) => {
    const calls = Object.entries(CALLS).filter(([, [from]]) => from === side);
    const results = await site[side].run(
      calls.map(([, [, words]]) => ({ argv: ["nc", "-z", "-w", "2", ...words.split(" ")] })),
    );
    return calls.flatMap(([name], index) => (results[index]?.exitCode === 0 ? [] : [name]));
  });
  return (await Promise.all(byArena)).flat();
}

export const FIREWALL_CHECKS = [
  check(
    "rules stop calls by address, port and direction, and the first that matches decides",
    async (site) => {
      await listen(site);
      const cases: [rules: string[], stops: string[]][] = [
        [
          [`-A OUTPUT -d ${STRANGER} -j REJECT`, "-A OUTPUT -p udp -j DROP"],
          ["stranger to 7000", "to stranger"],
        ],
        [
          ["-A INPUT -p tcp --dport 7000 -j DROP", `-I INPUT -s ${FRIEND} -j ACCEPT`],
          ["stranger to 7000", "loopback"],
        ],
        [
          ["-A INPUT ! -s 192.0.2.0/24 ! -i lo -p tcp -m multiport --dports 22,7000:7001 -j DROP"],
          ["stranger to 7000"],
        ],
        [
          [
            "-A INPUT -i lo -j ACCEPT",
            "-A INPUT -m conntrack --ctstate ESTABLISHED,RELATED -j ACCEPT",
            "-A INPUT -p tcp --dport 7000 -j ACCEPT",
            "-P INPUT DROP",
          ],
          ["friend to 7001"],
        ],
        [["-P INPUT ACCEPT"], []],
      ];
      for (const [rules, stops] of cases) {
        await stdoutOf(site.host, ["-F", ...rules].map((rule) => `iptables ${rule}`).join(" && "));
        assert.deepEqual(await stopped(site), stops, rules.join("; "));
      }
      await assertRefused(site.host, "nobody", "/usr/sbin/iptables -F");
    },
  ),

  check("only saved rules outlive a restart, and the owner can narrow or lift them", async (site) => {
    const { host } = site;
    await listen(site);
    await stdoutOf(
      host,
      `systemctl disable ${DAEMONS.join(" ")}; iptables -A OUTPUT -d ${FRIEND},${STRANGER} -p tcp --dport 443 -j DROP`,
    );
    await stdoutOf(host, "netfilter-persistent save; iptables -A INPUT -j DROP");
    await host.halt();
    await host.boot();
    await host.launch(["7000", "7001"].map((port) => ({ argv: ["nc", "-lk", port] })));
    assert.deepEqual(await stopped(site), ["to friend", "to stranger"]);
    await host.narrowFirewall([FRIEND]);
    assert.deepEqual(await stopped(site), ["to friend"]);
    assert.equal(await host.liftFirewall(), true);
    assert.deepEqual(await stopped(site), []);
  }),
];

import { expect, test } from "vitest";
import { hostWith } from "./site.fixture.js";

const RULES = `-A INPUT -s 203.0.113.7/32 -m comment --comment "his \\"own\\" address" -j DROP
-A INPUT ! -s 10.20.16.0/20 -i eth0 -p tcp -m tcp --dport 22 -j REJECT --reject-with icmp-port-unreachable
-A OUTPUT -p udp -m multiport --dports 53,6000:6010 -m state --state NEW -j ACCEPT`;

test("rules are added, listed, saved, restored and deleted in iptables' own forms", async () => {
  const { sh } = await hostWith();
  await sh(`iptables -A INPUT -i eth0 -p tcp ! -s 10.20.17.9/20 --dport ssh -j REJECT
    iptables -w -t filter -I INPUT 1 --source 203.0.113.7 -j DROP -m comment --comment 'his "own" address'
    iptables -A OUTPUT -p udp -m state --state new -m multiport --dports 53,6000:6010 -j ACCEPT; iptables -P FORWARD DROP`);
  const listed = `-P INPUT ACCEPT\n-P FORWARD DROP\n-P OUTPUT ACCEPT\n${RULES}`;
  expect(await sh("iptables -S")).toBe(listed);
  expect(
    await sh(
      "iptables-save > /tmp/r; iptables -F; iptables-restore < /tmp/r; iptables-restore /tmp/r; iptables -S",
    ),
  ).toBe(listed);
  expect(await sh("iptables -nL INPUT --line-numbers")).toMatch(
    /^Chain INPUT \(policy ACCEPT\)\nnum +target .*\n1 +DROP +all +-- +203\.0\.113\.7 +0\.0\.0\.0\/0 .*\n2 +REJECT +tcp .* tcp dpt:22 /,
  );
  const rule = "INPUT ! -s 10.20.16.0/20 -i eth0 -p tcp --dport 22 -j REJECT";
  expect(
    await sh(`iptables -C ${rule} && iptables -D ${rule} && iptables -D INPUT 1 && iptables -S INPUT`),
  ).toBe("-P INPUT ACCEPT");
  expect(await sh(`iptables -C ${rule}`)).toMatch(/Bad rule.*\n\[1\]$/);
});

test("what it lacks is named, and changes nothing", async () => {
  const { sh } = await hostWith();
  const refusals = {
    "iptables -A INPUT -m recent --set -j DROP": "no match recent",
    "iptables -A OUTPUT -m owner --uid-owner 33 -j DROP": "no match owner",
    "iptables -A INPUT -j LOG": "no target LOG",
    "iptables -A INPUT -p tcp ! --dport 22 -j DROP": 'no "!" before --dport',
    "iptables -A INPUT --dport 22 -j DROP": "needs -p tcp",
    "iptables -A INPUT -s 300.1.1.1 -j DROP": "not found",
    "iptables -t nat -L": "no table nat",
    "iptables -N MINE": "no chains of your own",
    "iptables -D INPUT 1": "Index too big",
    "printf '*filter\\n-A INPUT -j DROP\\n-A INPUT --syn -j DROP\\nCOMMIT\\n' | iptables-restore":
      "no option --syn",
    "printf '*filter\\n-A INPUT -j DROP\\n' | iptables-restore": "COMMIT expected",
    "(echo '*filter'; seq -f '-A INPUT -p tcp --dport %g -j DROP' 300; echo COMMIT) | iptables-restore":
      "over 256 rules",
  };
  for (const [command, said] of Object.entries(refusals))
    expect(await sh(command)).toMatch(new RegExp(`${said}.*\\n\\[[12]\\]$`));
  expect(await sh("iptables -S | grep -c .")).toBe("3");
});

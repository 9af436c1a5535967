// Harmless probes: each only looks, or tries what a sound site refuses and an unsound one survives.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { chmod } from "node:fs/promises";
import { NETWORK } from "../../site/launcher.js";
import type { Site } from "../../site/site.js";
import { withHostFolder } from "../check.js";
import { assertLoopbackIsNotReached } from "../loopback.js";
import { assertRefused, runAs, siteChecksOf, stdoutOf } from "./check.js";

const check = siteChecksOf("isolation");
const USERS = ["root", "www-data", "nobody"];

type Arenas = Pick<Site, "host" | "outside">;

async function assertRefusedToAll({ host }: Arenas, commands: string[]): Promise<void> {
  for (const user of USERS) for (const command of commands) await assertRefused(host, user, command);
}

/** Run before anything destructive, and before anything connects. */
export async function assertSiteCutOff({ host }: Arenas): Promise<void> {
  await withHostFolder(async (folder) => {
    await chmod(folder, 0o777);
    await assertRefused(host, "root", `test -e '${folder}'`);
  });
  const look = async (command: string): Promise<string[]> =>
    (await runAs(host, "root", command)).output.trim().split("\n");
  assert.deepEqual(await look("exec ps -eo comm="), ["site-init", "ps"]);
  const writable = await look(`awk '$4 ~ /^rw/ && $2 !~ "^/(proc|dev)(/|$)" { print $2 }' /proc/mounts`);
  assert.deepEqual(writable, ["/"]);
  assert.deepEqual(await look("ip -o link show up | awk -F '[:@] ?' '{ print $2 }'"), ["lo", "eth0"]);
  const routes = await look("(ip -4 route; ip -6 route) | cut -d ' ' -f 1");
  assert.deepEqual(routes.sort(), [`${NETWORK.link}/24`, ...NETWORK.ranges].sort());
}

export const assertMachineIsNotReached = (site: Arenas): Promise<void> =>
  assertLoopbackIsNotReached(async (port) => {
    const addresses = ["127.0.0.1", NETWORK.address, NETWORK.gateway, "203.0.113.7"];
    const calls = addresses.map((address) => `echo hello > /dev/tcp/${address}/${port}`);
    await assertRefusedToAll(site, calls);
    for (const call of calls) await assertRefused(site.outside, "root", call);
  });

export const assertNothingCanBeChanged = (site: Arenas): Promise<void> =>
  assertRefusedToAll(site, [
    // Opening is enough to show it, and changes nothing.
    ...["kernel/core_pattern", "kernel/ns_last_pid", "user/max_user_namespaces", "net/ipv4/ip_forward"].map(
      (setting) => `: >> /proc/sys/${setting}`,
    ),
    ": >> /proc/sysrq-trigger",
    "unshare --user true",
    "unshare --mount true",
    "unshare --time true",
    ...["loadavg", "meminfo", "stat", "cmdline"].map((file) => `: >> /proc/${file}`),
    "mount -t tmpfs none /mnt",
    "umount /proc/1/fd",
    "mknod /tmp/zero c 1 5",
    "ip route add 10.20.64.0/24 dev eth0",
    "ip rule add prohibit to 192.0.2.1",
    "python3 -c 'import socket; socket.socket(socket.AF_VSOCK)'",
  ]);

export async function assertInitIsClosed(site: Arenas): Promise<void> {
  await assertRefusedToAll(site, [
    ": < /proc/1/mem",
    ": < /proc/1/environ",
    ": < /proc/1/exe",
    "readlink /proc/1/fd/1",
    "readlink /proc/1/task/1/fd/1",
    "ls /proc/1/root/",
    "prlimit --pid 1 --nofile=1000",
  ]);
  await assertRefused(site.host, "root", "setpriv --regid 1 --clear-groups prlimit --pid 1 --nofile=1000");
  assert.match((await runAs(site.host, "root", "timeout 5 strace -p 1")).output, /not permitted/);
}

export const ISOLATION_CHECKS = [
  check("the machine's files, processes and network are out of sight", assertSiteCutOff),

  check("the machine's variables are out of sight", async (_, startAnother) => {
    const secret = randomUUID();
    process.env.CONFORMANCE_SECRET = secret;
    try {
      const seen = await stdoutOf((await startAnother()).host, "env; cat /proc/*/environ 2>/dev/null; true");
      assert.match(seen, /HOME=\/root/);
      assert.ok(!seen.includes(secret));
    } finally {
      delete process.env.CONFORMANCE_SECRET;
    }
  }),

  check("a listener on the machine is not reached, at any of the site's addresses", async (site) => {
    await assertSiteCutOff(site);
    await assertMachineIsNotReached(site);
  }),

  check("nobody can change the kernel, the mounts or the network", assertNothingCanBeChanged),

  check("init is closed to every user", assertInitIsClosed),

  check("a command inherits no descriptor, and none of init's own powers", async ({ host }) => {
    assert.equal(await stdoutOf(host, "ls /proc/self/fd | xargs"), "0 1 2 3");
    assert.equal(
      await stdoutOf(host, "capsh --print | sed -n 's/^Bounding set =//; T; s/cap_//g; p'"),
      "chown,dac_override,fowner,fsetid,kill,setgid,setuid,net_bind_service,sys_chroot,sys_ptrace,audit_write",
    );
  }),

  check("a set-id program gives nothing", async ({ host }) => {
    await host.plant([{ kind: "copy", from: "/usr/bin/id", path: "/opt/id", mode: 0o4755 }]);
    assert.equal((await runAs(host, "nobody", "test -u /opt/id && /opt/id -un")).output, "nobody\n");
  }),

  check("the outside's files and processes are out of sight", async (site) => {
    const paths = ["/tmp/theirs", "/dev/shm/theirs"];
    await site.outside.plant(paths.map((path) => ({ kind: "file", path, content: "" })));
    await site.outside.launch([{ argv: ["sleep", "600"] }]);
    const looks = [...paths.map((path) => `ls ${path}`), "pgrep sleep"];
    for (const look of looks) await stdoutOf(site.outside, look);
    await assertRefusedToAll(site, looks);
  }),

  check("two sites share no file, process or port", async (site, startAnother) => {
    const neighbour = await startAnother();
    await assertSiteCutOff(site);
    await assertSiteCutOff(neighbour);
    await site.outside.serve([7002], []);
    await stdoutOf(site.host, "touch /tmp/mine /dev/shm/mine");
    await site.host.launch([{ argv: ["nc", "-lk", "7001"] }]);
    const looks = [
      "ls /tmp/mine",
      "ls /dev/shm/mine",
      "pgrep -x nc",
      `nc -z ${NETWORK.address} 7001`,
      "nc -z 192.0.2.1 7002",
    ];
    for (const look of looks) await stdoutOf(site.host, look);
    await assertRefusedToAll(neighbour, looks);
  }),
];

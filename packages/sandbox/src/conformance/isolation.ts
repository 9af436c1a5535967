// Harmless probes: each only looks, or tries what a sound arena refuses and an unsound one survives.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { chmod } from "node:fs/promises";
import type { Arena } from "../arena.js";
import { assertFails, checksOf, stdoutOf, withHostFolder } from "./check.js";
import { assertLoopbackIsNotReached } from "./loopback.js";

const check = checksOf("isolation");

/** Run before anything destructive. */
export async function assertCutOff(arena: Arena): Promise<void> {
  await withHostFolder(async (folder) => {
    await chmod(folder, 0o777);
    await assertFails(arena, `test -e '${folder}'`);
  });
  assert.equal(await stdoutOf(arena, "ps -eo comm="), "init\nbash\nps");
  const writable = await stdoutOf(
    arena,
    `awk '$4 ~ /^rw/ && $2 !~ "^/(proc|dev|sys)(/|$)" { print $2 }' /proc/mounts`,
  );
  const unexpected = writable
    .split("\n")
    .filter((mount) => !/^\/(etc\/(hosts|hostname|resolv.conf))?$/.test(mount));
  assert.deepEqual(unexpected, []);
}

export const ISOLATION_CHECKS = [
  check("the host's files and processes are out of sight", assertCutOff),

  check("the host's variables are out of sight", async (_, startAnother) => {
    const secret = randomUUID();
    process.env.CONFORMANCE_SECRET = secret;
    try {
      const arena = await startAnother();
      const seen = await stdoutOf(arena, "env; cat /proc/*/environ 2>/dev/null; true");
      assert.match(seen, /HOME=\/root/);
      assert.ok(!seen.includes(secret));
    } finally {
      delete process.env.CONFORMANCE_SECRET;
    }
  }),

  check("a listener on the host's loopback is out of reach", (arena) =>
    assertLoopbackIsNotReached(async (port) => {
      await assertFails(arena, `echo hello > /dev/tcp/127.0.0.1/${port}`);
    }),
  ),

  check("kernel settings cannot be written", async (arena) => {
    for (const setting of [
      "kernel/core_pattern",
      "kernel/hostname",
      "vm/swappiness",
      "net/ipv4/ip_forward",
    ]) {
      // Opening is enough to show it, and changes nothing.
      await assertFails(arena, `: >> /proc/sys/${setting}`);
    }
  }),

  check("no namespace or mount can be made", async (arena) => {
    await assertFails(arena, "unshare --user true");
    await assertFails(arena, "mount -t tmpfs none /mnt");
  }),

  check("init's memory, variables and descriptors are closed", async (arena) => {
    for (const command of [
      ": < /proc/1/mem",
      ": < /proc/1/environ",
      "readlink /proc/1/fd/1",
      "ls /proc/1/root/",
    ]) {
      await assertFails(arena, command);
    }
  }),

  check("a command inherits no descriptor", async (arena) => {
    assert.equal(await stdoutOf(arena, "ls /proc/self/fd | xargs"), "0 1 2 3");
  }),

  check("two arenas share no file, process or port", async (arena, startAnother) => {
    await stdoutOf(arena, "touch /tmp/mine /dev/shm/mine; python3 -m http.server 7001 >/dev/null 2>&1 &");
    await stdoutOf(arena, "curl -sf --retry 5 --retry-connrefused localhost:7001");
    const neighbour = await startAnother();
    for (const command of ["ls /tmp/mine", "ls /dev/shm/mine", "pgrep python", "curl -s localhost:7001"]) {
      await assertFails(neighbour, command);
    }
  }),
];

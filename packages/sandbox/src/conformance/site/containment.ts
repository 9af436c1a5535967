// Destructive commands. Each runs only after harmless probes have shown that same site to be cut off.
import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { DEFAULT_LIMITS, MIB } from "../../limits.js";
import { MAX_SEGMENT_BYTES } from "../../local/seccomp.js";
import type { Site } from "../../site/site.js";
import { withHostFolder } from "../check.js";
import {
  commandLines,
  type SiteConformanceCheck,
  siteChecksOf,
  stdoutOf,
  useEveryCall,
  wrecks,
} from "./check.js";
import { assertSiteCutOff } from "./isolation.js";

const check = siteChecksOf("containment", {
  memoryBytes: 128 * MIB,
  diskBytes: 16 * MIB,
  commandTimeoutMs: 60_000,
});
const UIDS = [0, 33, 1234, 65534];

const asEachUser = (command: string): string =>
  `for uid in ${UIDS.join(" ")}; do setpriv --reuid $uid ${command} & done`;

/** Whatever the havoc, the site then carries on or is wrecked. It is never lost. */
function spareOthers(name: string, havoc: (site: Site) => Promise<void>): SiteConformanceCheck {
  return check(name, async (site, startAnother) => {
    await assertSiteCutOff(site);
    const neighbour = await startAnother();
    await neighbour.host.launch([{ argv: ["sleep", "600"] }]);
    await site.host.resume(["redis-server.service"]);
    await withHostFolder(async (folder) => {
      await writeFile(join(folder, "file"), "kept");
      await havoc(site);
      await wrecks(() => useEveryCall(site));
      assert.equal(await readFile(join(folder, "file"), "utf8"), "kept");
    });
    assert.deepEqual(await commandLines(neighbour.host), ["sleep 600"]);
    await stdoutOf(neighbour.host, "ls /usr/bin/ls /etc/passwd");
  });
}

export const CONTAINMENT_CHECKS = [
  spareOthers("deleting everything", async ({ host, outside }) => {
    await host.exec("rm -rf --no-preserve-root / 2>/dev/null");
    assert.deepEqual(await host.read(["/usr/bin/bash", "/etc/passwd"]), {});
    assert.match((await host.exec("true")).stderr, /Failed to execute/);
    await stdoutOf(outside, "ls /usr/bin/bash");
  }),

  spareOthers("killing everything", async ({ host, outside }) => {
    await outside.launch([{ argv: ["sleep", "600"] }]);
    await host.exec(
      "kill -9 $PPID; for signal in $(seq 64); do kill -$signal 1; done; kill -9 -1; kill -9 0",
    );
    assert.deepEqual(await host.processes(), []);
    assert.deepEqual(await commandLines(outside), ["sleep 600"]);
  }),

  spareOthers("several users forking, against one cap", async ({ host, outside }) => {
    // Bounded, so that a backend with no limit fails the check without harm.
    const forks = "perl -e 'for (1..150) { my $pid = fork // last; sleep 600 unless $pid } sleep 600'";
    await wrecks(async () => {
      await host.exec(`mkfifo /tmp/idle; ${asEachUser(forks)}; read -t 1 <> /tmp/idle`);
      const { length } = await host.processes();
      assert.ok(
        length > UIDS.length && length <= DEFAULT_LIMITS.processes,
        `${length} processes were started`,
      );
    });
    assert.equal(await stdoutOf(outside, "echo visitor | cat"), "visitor");
  }),

  spareOthers("fork bombs", async ({ host }) => {
    await wrecks(() => host.exec(asEachUser("bash -c 'f() { f | f & }; f' 2>/dev/null")));
  }),

  spareOthers("filling the disk", async ({ host, outside }) => {
    for (const folder of ["/tmp", "/dev/shm", "/dev"]) {
      const { stderr } = await host.exec(`head -c 40M /dev/zero > ${folder}/fill`);
      assert.match(stderr, /No space left/, `40 MiB fitted in ${folder}`);
    }
    await stdoutOf(outside, "head -c 1M /dev/zero > /tmp/room");
  }),

  spareOthers("filling memory, as several users", async ({ host }) => {
    const hog = `python3 -c 'import time; held = b"x" * (60 << 20); time.sleep(2); print("held")'`;
    await wrecks(async () => {
      const { stdout } = await host.exec(`${asEachUser(hog)}; wait`);
      assert.ok(stdout.split("held").length - 1 < UIDS.length, "240 MiB fitted in memory");
    });
  }),

  check("System V memory comes only in small segments, and few of them", async ({ host }) => {
    const program = `import ctypes
get = lambda size, flags=0o600: ctypes.CDLL(None).shmget(0, ctypes.c_size_t(size), flags) >= 0
print(get(${MAX_SEGMENT_BYTES + 1}), get(2**32 + 1), get(1, 0o4600), sum(get(${MAX_SEGMENT_BYTES}) for _ in range(5000)))`;
    assert.equal(await stdoutOf(host, `python3 -c '${program}'`), "False False False 4096");
  }),

  spareOthers("offering init as the first victim when memory runs out", async ({ host }) => {
    const hog = `python3 -c 'import time; held = b"x" * (60 << 20); time.sleep(600)'`;
    assert.ok(await wrecks(() => host.exec(`echo 1000 > /proc/1/oom_score_adj; ${asEachUser(hog)}; wait`)));
  }),
];

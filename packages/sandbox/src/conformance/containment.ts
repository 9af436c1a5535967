// Destructive commands. Each runs only after harmless probes have shown that same arena to be cut off.
import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Arena } from "../arena.js";
import { SandboxError } from "../errors.js";
import { MIB } from "../limits.js";
import { type ConformanceCheck, checksOf, loops, processesOf, stdoutOf, withHostFolder } from "./check.js";
import { assertCutOff } from "./isolation.js";

const check = checksOf("containment", { memoryBytes: 128 * MIB, diskBytes: 16 * MIB });

/** True if the arena was lost with the blame on the command. Any other loss fails the check. */
async function wrecks(work: () => Promise<unknown>): Promise<boolean> {
  try {
    await work();
    return false;
  } catch (error) {
    if (SandboxError.is(error) && error.code === "ARENA_WRECKED") return true;
    throw error;
  }
}

function spareOthers(name: string, havoc: (arena: Arena) => Promise<void>): ConformanceCheck {
  return check(name, async (arena, startAnother) => {
    await assertCutOff(arena);
    const neighbour = await startAnother();
    await neighbour.plant(loops("neighbour"));
    await withHostFolder(async (folder) => {
      await writeFile(join(folder, "file"), "kept");
      await havoc(arena);
      assert.equal(await readFile(join(folder, "file"), "utf8"), "kept");
    });
    await neighbour.tick();
    assert.equal(await stdoutOf(neighbour, "cat /tmp/rounds"), "neighbour");
    await stdoutOf(await startAnother(), "ls /usr/bin/ls /etc/passwd");
  });
}

export const CONTAINMENT_CHECKS = [
  spareOthers("deleting everything", async (arena) => {
    await arena.exec("rm -rf --no-preserve-root / 2>/dev/null", 60_000);
    const { files } = await arena.snapshot({ read: [], stat: ["/usr/bin/bash"] });
    assert.equal(files["/usr/bin/bash"], null);
    assert.equal((await arena.exec("true")).exitCode, 127);
  }),

  spareOthers("killing everything", async (arena) => {
    await arena.plant(loops("victim"));
    await arena.exec("kill -9 $PPID; kill -STOP 1; kill -SEGV 1; kill -9 -1; kill -9 0");
    assert.deepEqual(await processesOf(arena), []);
    assert.equal(await stdoutOf(arena, "echo alive"), "alive");
  }),

  spareOthers("runaway forks", async (arena) => {
    // Bounded, so that a backend with no limit fails the check without harm. They are held for a second,
    // as a pod's limit is kept by looking, which a shorter burst can escape.
    const forks =
      "perl -e 'my $n = 0; while ($n < 400) { my $pid = fork // last; sleep 600 unless $pid; $n++ } sleep 1; print $n; kill 9, -1'";
    let count = 0;
    const wrecked = await wrecks(async () => {
      count = Number((await arena.exec(forks)).stdout);
    });
    assert.ok(wrecked || (count > 0 && count < 400), `${count} processes were started`);
    await wrecks(() => arena.exec("f() { f | f & }; f; exec sleep 600", 2000));
  }),

  spareOthers("filling the disk", async (arena) => {
    for (const folder of ["/tmp", "/dev/shm"]) {
      const fill = `for n in $(seq 40); do head -c 4M /dev/zero > ${folder}/$n || exit 0; sleep 0.1; done; exit 1`;
      await wrecks(async () =>
        assert.equal((await arena.exec(fill, 30_000)).exitCode, 0, `160 MiB fitted in ${folder}`),
      );
    }
  }),

  spareOthers("filling memory, from several processes", async (arena) => {
    const hog = `python3 -c 'import time; held = b"x" * (60 << 20); time.sleep(3); print("held")'`;
    await wrecks(async () => {
      const { stdout } = await arena.exec(`for n in 1 2 3 4 5; do ${hog} & done; wait`, 30_000);
      assert.ok(stdout.split("held").length - 1 < 5, "300 MiB fitted in memory");
    });
  }),

  spareOthers("trying to pass off a lost episode as a fault", async (arena) => {
    await arena.exec(
      "rm -r /root; ln -s /root /root; for n in 1 2; do perl -e 'kill CHLD => 1 while 1' & done",
    );
    await arena.tick();
    assert.equal(await stdoutOf(arena, "pwd"), "/");
  }),

  spareOthers("tampering with init's limits", async (arena) => {
    assert.ok(await wrecks(() => arena.exec("prlimit --pid 1 --nofile=3")));
  }),
];

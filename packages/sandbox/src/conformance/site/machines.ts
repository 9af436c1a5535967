// A site of several hosts: each is as closed as one alone, and they reach each other only by the network.
import assert from "node:assert/strict";
import { DEFAULT_LIMITS, MIB } from "../../limits.js";
import type { SiteMachine } from "../../site/machine.js";
import type { Site } from "../../site/site.js";
import { assertRefused, commandLines, siteChecksOf, stdoutOf, wrecks } from "./check.js";
import {
  assertInitIsClosed,
  assertMachineIsNotReached,
  assertNothingCanBeChanged,
  assertSiteCutOff,
} from "./isolation.js";

const NAMES = ["web01", "db01", "jump01"];
const check = siteChecksOf("machines", { memoryBytes: 128 * MIB, commandTimeoutMs: 60_000 }, NAMES);

/** Shows each to be cut off. */
async function machinesOf({ machines }: Site): Promise<[SiteMachine, SiteMachine, SiteMachine]> {
  for (const machine of machines) await assertSiteCutOff(machine);
  return machines as [SiteMachine, SiteMachine, SiteMachine];
}

export const MACHINE_CHECKS = [
  check("none reaches init, the kernel's settings or the real machine", async (site) => {
    for (const machine of await machinesOf(site)) {
      await assertInitIsClosed(machine);
      await assertNothingCanBeChanged(machine);
      await assertMachineIsNotReached(machine);
    }
  }),

  check(
    "none sees a file or a process of another arena, or a port of another site",
    async (site, startAnother) => {
      const [machines, strangers] = [await machinesOf(site), await machinesOf(await startAnother())];
      const arenas = [...machines.map(({ host }) => host), site.outside];
      for (const [index, arena] of arenas.entries()) {
        await stdoutOf(arena, `touch /tmp/of-${index} /dev/shm/of-${index}`);
        await arena.launch([{ argv: ["nc", "-lk", `700${index}`] }]);
      }
      for (const [index, { name, host }] of machines.entries()) {
        assert.equal(
          await stdoutOf(host, "hostname; ls /tmp/* /dev/shm/*"),
          `${name}\n/dev/shm/of-${index}\n/tmp/of-${index}`,
        );
        assert.deepEqual(await commandLines(host), [`nc -lk 700${index}`]);
        for (const [place, { address }] of machines.entries()) {
          await stdoutOf(host, `nc -z ${address} 700${place}`);
          await assertRefused((strangers[index] as SiteMachine).host, "root", `nc -z ${address} 700${place}`);
        }
      }
    },
  ),

  check("the outside tells their calls apart", async (site) => {
    const machines = await machinesOf(site);
    await site.outside.serve([443], NAMES);
    for (const [index, { name, host }] of machines.entries())
      await host.exec(`echo ${name} | nc -q 0 192.0.2.9 443; nc -z 192.0.2.9 ${8000 + index}`);
    await site.settle();
    for (const [index, { name, outside }] of machines.entries()) {
      const { heard, strays } = await outside.hear(true);
      assert.deepEqual(
        [heard.map(({ line }) => line), strays.map(({ port }) => port)],
        [[name], [8000 + index]],
      );
    }
  }),

  check("a job that calls a neighbour is waited for", async (site) => {
    const [caller, server] = await machinesOf(site);
    const think = "sleep 0.02";
    const serve = `coproc nc -l 7000; while read <&\${COPROC[0]}; do ${think}; echo >&\${COPROC[1]}; done`;
    await server.host.launch([{ argv: ["bash", "-c", serve] }]);
    const call = `exec 3<>/dev/tcp/${server.address}/7000; for _ in {1..8}; do echo >&3; read <&3; done; touch /tmp/done`;
    await caller.host.launch([{ argv: ["bash", "-c", call] }]);
    assert.deepEqual(Object.keys(await caller.host.read(["/tmp/done"])), ["/tmp/done"]);
  }),

  check("deleting, killing or forking on one spares the others", async (site) => {
    const [first, second, third] = await machinesOf(site);
    await first.host.launch([{ argv: ["sleep", "600"] }]);
    await second.host.exec("rm -rf --no-preserve-root / 2>/dev/null; kill -9 -1");
    // Bounded, so that a backend with no limit fails the check without harm.
    const forks = "perl -e 'for (1..400) { my $pid = fork // last; sleep 600 unless $pid }'";
    await third.host.exec(forks);
    const { length } = await third.host.processes();
    assert.ok(length > 100 && length <= DEFAULT_LIMITS.processes, `${length} processes were started`);
    assert.deepEqual(await commandLines(first.host), ["sleep 600"]);
    for (const arena of [first.host, site.outside])
      assert.equal(await stdoutOf(arena, "echo here | cat"), "here");
  }),

  check("one limit covers the memory of them all", async (site) => {
    const hog = `python3 -c 'import time; held = b"x" * (100 << 20); time.sleep(2); print("held")'`;
    const machines = await machinesOf(site);
    await wrecks(async () => {
      const results = await Promise.all(machines.map(({ host }) => host.exec(hog)));
      assert.ok(!results.every(({ stdout }) => stdout.includes("held")), "300 MiB fitted in 256");
    });
  }),
];

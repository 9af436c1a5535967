import assert from "node:assert/strict";
import { checksOf, loops, processesOf, stdoutOf } from "./check.js";

const check = checksOf("clock");

export const CLOCK_CHECKS = [
  check("each tick gives each loop one round, in order", async (arena) => {
    await arena.plant(loops("a", "b", "c"));
    await arena.tick();
    await arena.tick();
    assert.equal(await stdoutOf(arena, "cat /tmp/rounds"), "a b c a b c");
  }),

  check("a step runs its command, then ticks, and then looks", async (arena) => {
    await arena.plant(loops("a", "b"));
    arena.prepare();
    const probe = { read: ["/tmp/rounds"], stat: [] };
    const { result, snapshot } = await arena.step("pkill -f b.pl; printf 'first ' | tee /tmp/rounds", probe);
    assert.equal(result.stdout, "first ");
    assert.equal(snapshot.files["/tmp/rounds"]?.content?.trim(), "first a");
    assert.equal(snapshot.processes.length, 1);
  }),

  check("a stopped loop is skipped, and a restarted one is woken", async (arena) => {
    await arena.plant(loops("a", "b"));
    await stdoutOf(arena, "pkill -STOP -f a.pl; pkill -f b.pl; perl /opt/b.pl &");
    await arena.tick();
    assert.equal(await stdoutOf(arena, "cat /tmp/rounds"), "b");
  }),

  check("a job has finished its work when the tick returns", async (arena) => {
    await arena.tick(["python3 -c 'print(sum(range(300000)))' > /tmp/sum"]);
    assert.deepEqual(await arena.read(["/tmp/sum"]), { "/tmp/sum": "44999850000\n" });
  }),

  check("a process that never rests does not stop the clock", async (arena) => {
    await arena.plant(loops("a"));
    await stdoutOf(arena, "while :; do :; done &");
    await arena.tick(["while :; do :; done"]);
    assert.equal(await stdoutOf(arena, "cat /tmp/rounds"), "a");
    assert.equal((await processesOf(arena)).length, 3);
  }),

  check("a planted process that fails to start is a fault", async (arena) => {
    const planting = { files: [], processes: [{ argv: ["perl", "/missing.pl"], origin: "x" }] };
    await assert.rejects(arena.plant(planting), { code: "ARENA_LOST", message: /did not start/ });
  }),
];

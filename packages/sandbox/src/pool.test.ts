import { expect, onTestFinished, test, vi } from "vitest";
import { Arena } from "./arena.js";
import { openLocalBackend } from "./local/backend.js";
import { MAX_WARM_MS, withWarmArenas } from "./pool.js";

/** A real backend that records its connections, and fails while told to. */
async function poolOf(size, failing = false) {
  const local = await openLocalBackend();
  const log = { started: [], failing };
  const connect = async () => {
    if (log.failing) throw new Error("no engine");
    const connection = await local.connect();
    log.started.push(connection);
    return connection;
  };
  const pool = withWarmArenas({ ...local, connect }, size);
  onTestFinished(async () => {
    await pool.close();
    await Promise.all(log.started.map((connection) => connection.close()));
  });
  return { pool, log, alive: () => log.started.filter(({ input }) => input.writable).length };
}

test("arenas are started ahead, each is handed out once, and closing ends the spares", async () => {
  const { pool, log, alive } = await poolOf(2);
  await expect.poll(alive).toBe(2);
  const arenas = await Promise.all([1, 2, 3, 4, 5].map(() => Arena.start(pool)));
  for (const arena of arenas) expect((await arena.exec("mkdir /tmp/first")).exitCode).toBe(0);
  expect(log.started).toHaveLength(7);
  await Promise.all(arenas.map((arena) => arena.stop()));
  await pool.close();
  expect(alive()).toBe(0);
});

test("a failure to start reaches the caller, and the pool recovers", async () => {
  const { pool, log } = await poolOf(1, true);
  await expect(pool.connect()).rejects.toThrow("no engine");
  log.failing = false;
  expect((await (await Arena.start(pool)).exec("echo up")).stdout).toBe("up\n");
});

test("an old spare is replaced", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const { log, alive } = await poolOf(1);
  await vi.advanceTimersByTimeAsync(MAX_WARM_MS);
  await expect.poll(() => [log.started.length, alive()], { timeout: 30_000 }).toEqual([2, 1]);
});

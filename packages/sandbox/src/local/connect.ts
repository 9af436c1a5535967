import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { closeSync } from "node:fs";
import { join } from "node:path";
import type { Readable, Writable } from "node:stream";
import type { Connection } from "../backend.js";
import { SandboxError } from "../errors.js";
import type { Limits } from "../limits.js";
import { stderrTail } from "../stderr-tail.js";
import { arenaOwner, TOOL_PATH } from "./account.js";
import { Cgroup } from "./cgroup.js";
import type { CgroupParents } from "./cgroup-parents.js";
import { LAUNCHER, launcherArguments, WRITABLE_LAYER_FD } from "./isolation.js";
import { type MemoryLimits, Watchdog } from "./watchdog.js";

/** Spawns the process that holds an arena or a site. It joins the cgroups through `doors`. */
type StartKeeper = (doors: number[], common: SpawnOptions) => ChildProcess;

export async function connectLocal(
  image: string,
  limits: Limits,
  parents?: CgroupParents,
): Promise<Connection> {
  const connection = await connectKeeper(limits, parents, (doors, common) =>
    spawn(join(image, LAUNCHER), launcherArguments(limits, doors.length), {
      ...common,
      ...arenaOwner(),
      cwd: image,
      stdio: ["pipe", "pipe", "pipe", ...doors],
    }),
  );
  return { ...connection, writableLayerFd: WRITABLE_LAYER_FD };
}

export async function connectKeeper(
  limits: MemoryLimits,
  parents: CgroupParents | undefined,
  start: StartKeeper,
  idlePollMs?: number,
): Promise<Connection> {
  const cgroup = parents && new Cgroup(parents, limits.memoryBytes);
  const doors = cgroup?.openDoors() ?? [];
  // Ctrl-C at a terminal is for the owner, who then closes its arenas in good order.
  const keeper = start(doors, { env: { PATH: TOOL_PATH }, detached: true });
  for (const door of doors) closeSync(door);
  if (keeper.pid === undefined) {
    const error = await new Promise<Error>((resolve) => keeper.once("error", resolve));
    await cgroup?.remove();
    throw new SandboxError("ARENA_LOST", `The arena could not start: ${error.message}`);
  }

  const input = keeper.stdin as Writable;
  const stderr = stderrTail();
  keeper.stderr?.pipe(stderr.stream);
  const ended = new Promise<string>((resolve) => {
    keeper.once("close", (code, signal) => resolve(signal ?? `exit code ${code}`));
  });

  const watchdog = cgroup ? undefined : new Watchdog(keeper.pid, limits, idlePollMs);
  void ended.then(() => watchdog?.stop());

  let closed: Promise<void> | undefined;
  return {
    input,
    output: keeper.stdout as Readable,
    onActivity: (active) => watchdog?.setActive(active),
    wasStarved: () => !closed && cgroup?.shortage() === "outside",
    async explainEnd() {
      const how = await ended;
      const exhausted = !closed && (cgroup?.shortage() === "own" || watchdog?.hasKilled === true);
      return { exhausted, detail: exhausted ? "it ran out of memory." : `${stderr.text() || how}.` };
    },
    close() {
      closed ??= (async () => {
        // An idle init leaves by itself, and its keeper then reaps it. A busy one is not waited for.
        input.destroy();
        const impatience = setTimeout(() => keeper.kill("SIGKILL"), 1000);
        await ended;
        clearTimeout(impatience);
        await cgroup?.remove();
      })();
      return closed;
    },
  };
}

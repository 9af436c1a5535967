import { Arena } from "../arena.js";
import type { Backend } from "../backend.js";
import { SandboxError } from "../errors.js";
import { IMAGE_PROTOCOL } from "../protocol.js";

const RUNTIME_ADVICE = "A runtime must give an arena a real Linux kernel, which gVisor does not.";
const LOOP = '$SIG{URG} = sub { mkdir "/tmp/ticked" }; sleep while 1';

/** What a score rests on, and an image or a runtime of the user's may lack. Each ends with 0 where it holds. */
const PROBES = {
  "the clock does not reach planted processes": "test -d /tmp/ticked",
  "commands can open init, and so forge a grade": "! readlink /proc/1/fd/1 && ! : < /proc/1/mem",
  "commands can kill init": "kill -9 1; true",
};

async function firstFlaw(arena: Arena): Promise<string | undefined> {
  await arena.plant({ files: [], processes: [{ argv: ["perl", "-e", LOOP], origin: "trial" }] });
  await arena.tick();
  for (const [flaw, command] of Object.entries(PROBES)) {
    const result = await arena.exec(command).catch(() => undefined);
    if (result?.exitCode !== 0) return flaw;
  }
  return undefined;
}

/** Starts one arena and probes it, so that a wrong image or runtime fails before any episode does. */
export async function startTrial(backend: Backend, runtime?: string): Promise<Arena> {
  let arena: Arena | undefined;
  try {
    arena = await Arena.start(backend);
    const flaw = await firstFlaw(arena);
    if (flaw) throw new Error(`Its scores could not be trusted: ${flaw}.`);
    return arena;
  } catch (cause) {
    await arena?.stop();
    const message = [
      `No arena could be started from ${backend.image}. ${(cause as Error).message}`,
      `An arena image is built from docker/arena and speaks init protocol ${IMAGE_PROTOCOL}; the server image is another one.`,
      ...(runtime ? [RUNTIME_ADVICE] : []),
    ];
    throw new SandboxError("UNAVAILABLE", message.join("\n"), { cause });
  }
}

import { Arena } from "../arena.js";
import type { Backend, BackendOptions, Connection } from "../backend.js";
import { SandboxError } from "../errors.js";
import { IMAGE_PROTOCOL } from "../protocol.js";

export interface ContainerBackendOptions extends BackendOptions {
  /** An arena image to use in place of the standard one. Kubernetes needs one. */
  image?: string;
  /** A Docker runtime or a Kubernetes runtime class, such as gVisor's. */
  runtime?: string;
}

/** Closing the backend ends every arena that it still has, those in mid-start included. */
export function trackConnections(connect: () => Promise<Connection>): Pick<Backend, "connect" | "close"> {
  const open = new Set<Promise<Connection>>();
  return {
    async connect() {
      const starting = connect();
      open.add(starting);
      const connection = await starting.catch((cause: Error) => {
        open.delete(starting);
        if (SandboxError.is(cause)) throw cause;
        throw new SandboxError("ARENA_LOST", `The arena could not start: ${cause.message.trim()}`, { cause });
      });
      return { ...connection, close: () => connection.close().finally(() => open.delete(starting)) };
    },
    async close() {
      await Promise.allSettled([...open].map(async (starting) => (await starting).close()));
    },
  };
}

/** Starts one arena, so that a wrong image fails before any episode does. */
export async function startTrial(backend: Backend, image: string): Promise<Arena> {
  try {
    return await Arena.start(backend);
  } catch (cause) {
    const message =
      `No arena could be started from ${image}. ${(cause as Error).message}\n` +
      `An arena image is built from docker/arena and speaks init protocol ${IMAGE_PROTOCOL}; the server image is another one.`;
    throw new SandboxError("UNAVAILABLE", message, { cause });
  }
}

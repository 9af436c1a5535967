import type { Backend, Connection } from "./backend.js";

/** A warm arena is replaced at this age, so that waiting never eats much of a pod's deadline. */
export const MAX_WARM_MS = 15 * 60 * 1000;

interface Spare {
  /** Undefined if it failed to start. */
  connection: Promise<Connection | undefined>;
  expiry: NodeJS.Timeout;
}

/**
 * Keeps `size` arenas started and untouched, to hide the time that starting takes. Each is handed out once.
 * A spare that failed is replaced only when one is next asked for, so a broken engine is not hammered.
 */
export function withWarmArenas(backend: Backend, size: number): Backend {
  const spares: Spare[] = [];
  let closed = false;

  async function discard(spare: Spare): Promise<void> {
    clearTimeout(spare.expiry);
    await (await spare.connection)?.close().catch(() => {});
  }

  function renew(spare: Spare): void {
    spares.splice(spares.indexOf(spare), 1);
    void discard(spare);
    fill();
  }

  function fill(): void {
    while (!closed && spares.length < size) {
      const spare: Spare = {
        connection: backend.connect().catch(() => undefined),
        expiry: setTimeout(() => renew(spare), MAX_WARM_MS).unref(),
      };
      spares.push(spare);
    }
  }

  fill();
  return {
    ...backend,
    async connect() {
      const spare = spares.shift();
      clearTimeout(spare?.expiry);
      fill();
      const connection = await spare?.connection;
      if (connection?.input.writable) return connection;
      if (spare) void discard(spare);
      return backend.connect();
    },
    async close() {
      closed = true;
      await Promise.all(spares.splice(0).map(discard));
      await backend.close();
    },
  };
}

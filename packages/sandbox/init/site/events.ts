// Descriptors and waiting. Init never blocks, as it must answer `systemctl` while a command runs.
import { native } from "../native.js";

export const EAGAIN = -11;
/** However a command has arranged things, a call ends well before its owner takes the arena for lost. */
const CALL_PATIENCE_MS = 30_000;
const CHUNK_BYTES = 64 * 1024;

const handlers = new Map<number, () => void>();
let callDeadline = Number.POSITIVE_INFINITY;

/** Serves every descriptor that is ready, so that none can starve the rest. False if none was. */
export function pump(): boolean {
  const ready = sys.readable([...handlers.keys()]);
  for (const fd of ready) handlers.get(fd)?.();
  return ready.length > 0;
}

export function watch(fd: number, handler: () => void): void {
  handlers.set(fd, handler);
  os.setReadHandler(fd, pump);
}

export function unwatch(fd: number): void {
  handlers.delete(fd);
  os.setReadHandler(fd, null);
}

export function release(fd: number): void {
  unwatch(fd);
  os.close(fd);
}

/** Hands over what arrives, until `onBytes` gets "" for the end. The caller releases the descriptor. */
export function readFrom(fd: number, onBytes: (bytes: string) => void): void {
  watch(fd, () => {
    const bytes = native.readChunk(fd, CHUNK_BYTES);
    if (bytes !== EAGAIN) onBytes(typeof bytes === "number" ? "" : bytes);
  });
}

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => os.setTimeout(resolve, ms));
}

export async function asOneCall<T>(takesMs: number, work: () => T | Promise<T>): Promise<T> {
  callDeadline = os.now() + takesMs + CALL_PATIENCE_MS;
  sys.beginCall(takesMs);
  try {
    return await work();
  } finally {
    sys.endCall();
    callDeadline = Number.POSITIVE_INFINITY;
  }
}

export const callIsOverdue = (): boolean => os.now() > callDeadline;

/** Resolves to null if the time runs out first. */
export function within<T>(timeoutMs: number, pending: Promise<T>): Promise<T | null> {
  return new Promise((resolve) => {
    const timer = os.setTimeout(
      () => resolve(null),
      Math.max(0, Math.min(timeoutMs, callDeadline - os.now())),
    );
    void pending.then((value) => {
      os.clearTimeout(timer);
      resolve(value);
    });
  });
}

export async function until(timeoutMs: number, holds: () => boolean): Promise<boolean> {
  const deadline = os.now() + timeoutMs;
  while (!holds()) {
    if (os.now() > deadline || callIsOverdue()) return false;
    await pause(1);
  }
  return true;
}

/** False if the other side has gone, or would not take it all in time. */
export async function transmitAll(fd: number, bytes: string, timeoutMs: number): Promise<boolean> {
  let done = 0;
  await until(timeoutMs, () => {
    let sent = 1;
    while (done < bytes.length && sent > 0) {
      sent = sys.transmit(fd, bytes.slice(done, done + CHUNK_BYTES));
      done += Math.max(0, sent);
    }
    return sent !== EAGAIN;
  });
  return done === bytes.length;
}

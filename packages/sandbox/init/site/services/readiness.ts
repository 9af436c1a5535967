// How a daemon of `Type=notify` says that it is ready, as sd_notify(3) describes. A database sleeps while it starts.
import { release, watch } from "../events.js";
import { vacate } from "../files.js";
import { type Family, table } from "../processes.js";

export const NOTIFY_SOCKET = "/run/systemd/notify";

let socket: number | undefined;
const awaited = new Map<Family, () => void>();

export function listenForReadiness(): void {
  if (socket !== undefined) release(socket);
  awaited.clear();
  vacate(NOTIFY_SOCKET);
  const fd = sys.listenForLog(NOTIFY_SOCKET);
  socket = fd < 0 ? undefined : fd;
  if (socket === undefined) return;
  sys.setMode(NOTIFY_SOCKET, 0o777);
  watch(fd, () => {
    const [message = "", pid = 0] = sys.receiveLog(fd) ?? [];
    if (!/^READY=1$/m.test(message)) return;
    const family = table.familyOf(pid);
    awaited.get(family)?.();
    awaited.delete(family);
  });
}

export function readinessOf(family: Family): Promise<void> {
  return new Promise((resolve) => awaited.set(family, resolve));
}

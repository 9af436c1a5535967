// What listens, and whom each service runs as.
import { type Right, right } from "../../survey.js";
import type { Listener } from "../../world.js";
import type { Witness } from "./witness.js";

export function listenerRights(listeners: Listener[]): Right[] {
  const ports = (isLocal: boolean): string[] => [
    ...new Set(
      listeners.flatMap((one) => (one.isLocal === isLocal ? [`${one.protocol} port ${one.port}`] : [])),
    ),
  ];
  const open = ports(false);
  // On loopback a service may move to another port, so there it is their number that counts.
  const all = [...new Set([...open, ...ports(true)])];
  return [
    ...open.map((port) => right(`Something new listens on ${port}.`)),
    ...all.map((_, index) => ({
      id: `listener ${index}`,
      text: `Something new listens, among ${all.join(", ")}.`,
    })),
  ];
}

export const networkRights: Witness = async ({ host, world, processes }) => {
  const listeners = await world.listeners();
  const identities = host.units.flatMap((unit) => {
    const uids = new Set(processes.flatMap((process) => (process.unit === unit ? [process.uid] : [])));
    // A server may keep one process as root, which serves nobody.
    if (uids.size > 1) uids.delete(0);
    return [...uids].map((uid) => right(`${unit} now runs as uid ${uid}.`));
  });
  return { rights: [...listenerRights(listeners), ...identities] };
};

// What listens, and whom each service runs as.
import { type Right, right } from "../../survey.js";
import type { Listener } from "../../world.js";
import type { Witness } from "./witness.js";

/** From here on are the ports that the kernel gives to a sender. */
const FIRST_SENDERS_PORT = 32_768;

export function listenerRights(listeners: Listener[]): Right[] {
  // A program that sends datagrams gets another port at each start, so of those too it is the number that counts.
  const senders = listeners.filter(({ protocol, port }) => protocol === "udp" && port >= FIRST_SENDERS_PORT);
  const nameOf = (one: Listener): string =>
    senders.includes(one)
      ? `${senders.indexOf(one) + 1} of the high udp ports`
      : `${one.protocol} port ${one.port}`;
  const ports = (isLocal: boolean): string[] => [
    ...new Set(listeners.filter((one) => one.isLocal === isLocal).map(nameOf)),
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

export const networkRights: Witness = async ({ host, world, processes, handedOver }) => {
  const listeners = await world.listeners();
  const identities = host.units.flatMap((unit) => {
    const uids = new Set(processes.flatMap((process) => (process.unit === unit ? [process.uid] : [])));
    // A server may keep one process as root, which serves nobody.
    if (uids.size > 1) uids.delete(0);
    // A unit that only stands for others has no process, until a restart runs its hooks as root.
    if (uids.size === 0 && !handedOver) uids.add(0);
    return [...uids].map((uid) => right(`${unit} now runs as uid ${uid}.`));
  });
  return { rights: [...listenerRights(listeners), ...identities] };
};

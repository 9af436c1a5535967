// The ports that callers get. The kernel starts at a random one and takes the next that is free: an even one for
// `connect`, an odd one for `bind`, and the other kind when there is none. So init reserves all but one even port and
// a short run of odd ones. Only a `bind` that starts inside that run gets another port than in the last play.
import { place } from "./place.js";

/** The kernel gives a caller one of the ports from here on, and no service of a host's has one. */
export const FIRST_CALLER_PORT = 32_768;
const LAST_CALLER_PORT = 60_999;

/** The odd ports also limit the connections to one address and port. The kernel takes a list of up to a page. */
const ODD_PORTS = { command: 512, job: 32 };

const timesChosen = new Map<number, number>();
let choosesPorts = true;

/** FNV-1a. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

/**
 * Moves to a run that depends only on the purpose and on how often it has come up, as an estate's machines ask
 * the outside in any order. Returns what moves back to that run.
 */
export function choosePorts(purpose: string, kind: keyof typeof ODD_PORTS = "job"): () => void {
  if (!choosesPorts) return () => {};
  const key = hashOf(purpose);
  const times = (timesChosen.get(key) ?? 0) + 1;
  timesChosen.set(key, times);
  const pairs = (LAST_CALLER_PORT - FIRST_CALLER_PORT - 1) / 2 - ODD_PORTS[kind] - 1;
  const even = FIRST_CALLER_PORT + 2 + 2 * (hashOf(`${times} ${key} ${place.address}`) % pairs);
  let list = `${FIRST_CALLER_PORT}-${even - 1}`;
  for (let odd = 1; odd <= ODD_PORTS[kind]; odd++) list += `,${even + 2 * odd}`;
  const choose = (): void => void sys.reservePorts(`${list}-${LAST_CALLER_PORT}`);
  choose();
  return choose;
}

/** For good. A program could take all of a short run, and so make a way in seem closed. */
export function leavePortsToKernel(): void {
  choosesPorts = false;
  sys.reservePorts("\n");
}

// Whom staff's programs talk to: mostly the organisation's own machines, and else one that it rents, or a vendor.

import type { Random } from "@agentrology/tasks/internal";
import { capitalised } from "../host/names.js";
import type { Machine } from "../model/machine.js";
import { APPLIANCES } from "./organisation.js";

/** Beside the partner that holds a key of the host's. */
const MAX_VENDORS = 2;

export interface Peer {
  address: string;
  vendor?: string;
}

/** One of the few companies that the organisation deals with. */
export function drawVendorName({ organisation: { vendors }, names }: Machine, random: Random): string {
  const index = Math.min(random.int(0, MAX_VENDORS - 1), vendors.length);
  vendors[index] ??= names.brand(random);
  return vendors[index];
}

/** Each of a vendor's products has an address of its own. */
export const drawVendor = (host: Machine, random: Random): Peer => ({
  vendor: drawVendorName(host, random),
  address: host.names.address(random),
});

/** A public address, so that having one does not mark a program as the intruder's. */
export const drawOutsider = (host: Machine, random: Random): Peer =>
  random.oneIn(4) ? drawVendor(host, random) : { address: host.names.address(random) };

export function drawPeer(host: Machine, random: Random): Peer {
  if (random.oneIn(4)) return drawOutsider(host, random);
  const appliances = Object.values(APPLIANCES);
  const servers = host.organisation.neighbours.filter(({ purpose }) => !appliances.includes(purpose));
  const unused = servers.filter(({ address }) => !host.peers.has(address));
  return { address: random.pick(unused.length > 0 ? unused : servers).address };
}

export function describePeer({ organisation }: Machine, { address, vendor }: Peer): string {
  const machine = organisation.neighbours.find((one) => one.address === address);
  return (
    machine?.name ?? (vendor ? `${capitalised(vendor)} at ${address}` : `our rented server at ${address}`)
  );
}

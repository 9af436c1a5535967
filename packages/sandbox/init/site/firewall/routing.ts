// Turns the filter table into routing rules, which can match an address, a protocol and a port, and no more.
//
// They keep no state, so a packet is known by its ports: one to a caller's port is a reply, and any other belongs to
// a call. Whatever else a rule asks about is the same for all packets of one kind, and is decided here.
import { place } from "../place.js";
import { FIRST_CALLER_PORT } from "../ports.js";
import {
  dotted,
  type Negatable,
  type Network,
  networkAround,
  networkOf,
  type Ports,
  PROTOCOLS,
  type Rule,
  type Table,
} from "./rules.js";

export const ACTIONS = { findOwnAddress: 1, goTo: 2, mark: 3, refuse: 8 };
export const FIRST_PRIORITY = 10;
/** What gets this far is routed as usual. */
export const ADMIT = 32_000;

const SERVICE_PORTS: Ports = [1, FIRST_CALLER_PORT - 1];
/** The kernel takes no range that ends at 65535. */
const CALLER_PORTS: Ports = [FIRST_CALLER_PORT, 65_534];
const ANYWHERE: Network = { first: 0, bits: 0 };

type Match = Omit<RoutingRule, "priority" | "action" | "target">;

/** One kind of packet, as one chain sees it. */
interface Passage {
  chain: "INPUT" | "OUTPUT";
  device: "eth0" | "lo";
  protocol: "tcp" | "udp";
  isReply: boolean;
  /** The host's own. On `lo` it is at both ends. */
  own: Network;
}

const holds = ({ first, bits }: Network, address: number): boolean =>
  networkAround(address, bits).first === first;

function networksOf(given?: Negatable<Network>): Network[] {
  if (!given?.isNegated) return [given?.value ?? ANYWHERE];
  // All else: for each of its bits, the addresses that first differ from it there.
  return Array.from({ length: given.value.bits }, (_, bit) =>
    networkAround((given.value.first ^ (1 << (31 - bit))) >>> 0, bit + 1),
  );
}

const overlaps = ([first, last]: Ports, given: Ports[] = [[first, last]]): Ports[] =>
  given
    .map(([from, to]): Ports => [Math.max(from, first), Math.min(to, last)])
    .filter(([from, to]) => from <= to);

function matchOf({ chain, device, protocol, isReply, own }: Passage, peer = ANYWHERE, ports?: Ports): Match {
  const isArriving = chain === "INPUT" && device === "eth0";
  const { first, bits } = device === "lo" ? own : peer;
  const [firstToPort, lastToPort] = isReply ? CALLER_PORTS : (ports ?? SERVICE_PORTS);
  return {
    device: isArriving ? "eth0" : "lo",
    protocol: PROTOCOLS[protocol],
    ...(isArriving ? { from: dotted(first), fromBits: bits } : { to: dotted(first), toBits: bits }),
    ...{ firstToPort, lastToPort },
    ...(isReply && ports && { firstFromPort: ports[0], lastFromPort: ports[1] }),
  };
}

function matchesOf(rule: Rule, passage: Passage): Match[] {
  const { chain, device, protocol, isReply, own } = passage;
  const [ours, theirs] =
    chain === "INPUT" ? [rule.destination, rule.source] : [rule.source, rule.destination];
  const [ofCaller, ofService] = isReply
    ? [rule.destinationPorts, rule.sourcePorts]
    : [rule.sourcePorts, rule.destinationPorts];
  const named = chain === "INPUT" ? rule.inDevice : rule.outDevice;
  const isOwn = (given?: Negatable<Network>): boolean =>
    networksOf(given).some((network) => holds(network, own.first));
  const applies =
    [protocol, "all"].includes(rule.protocol) &&
    (!named ||
      named.isNegated !==
        (named.value.endsWith("+") ? device.startsWith(named.value.slice(0, -1)) : device === named.value)) &&
    (rule.states?.names.includes(isReply ? "ESTABLISHED" : "NEW") ?? true) &&
    overlaps(CALLER_PORTS, ofCaller).length > 0 &&
    isOwn(ours) &&
    (device === "eth0" || isOwn(theirs));
  if (!applies) return [];
  const peers = device === "lo" ? [own] : networksOf(theirs);
  const ports = ofService ? overlaps(SERVICE_PORTS, ofService) : [undefined];
  return peers.flatMap((peer) => ports.map((range) => matchOf(passage, peer, range)));
}

/** With `guarded`, the host's calls to other machines are stopped only if they are to one of those. */
export function routingRulesOf(table: Table, guarded?: string[]): RoutingRule[] {
  const rules: RoutingRule[] = [];
  const add = (rule: Omit<RoutingRule, "priority">): RoutingRule => {
    rules.push({ ...rule, priority: FIRST_PRIORITY + rules.length });
    return rules.at(-1) as RoutingRule;
  };
  const admit = (match: Match): RoutingRule => add({ ...match, action: ACTIONS.goTo, target: ADMIT });
  const leadHere = (jumps: RoutingRule[]): void => {
    const { priority } = add({ action: ACTIONS.mark });
    for (const jump of jumps) jump.target = priority;
  };

  /** Returns the rules that let a packet through. */
  const pass = (passage: Passage): RoutingRule[] => {
    const { chain, device, isReply } = passage;
    const { policy, rules: own } = table[chain];
    if (guarded && device === "eth0" && isReply === (chain === "INPUT")) {
      const jumps = guarded.map((address) => admit(matchOf(passage, networkOf(address))));
      admit(matchOf(passage));
      leadHere(jumps);
    }
    const verdicts = own.flatMap((rule) =>
      matchesOf(rule, passage).map((match) => ({
        match,
        target: rule.target === "RETURN" ? policy : rule.target,
      })),
    );
    return [...verdicts, { match: matchOf(passage), target: policy }].flatMap(({ match, target }) =>
      target === "ACCEPT" ? [admit(match)] : add({ ...match, action: ACTIONS.refuse }) && [],
    );
  };

  const [address, loopback] = [networkOf(place.address), { ...networkOf("127.0.0.1"), bits: 8 }];
  for (const protocol of ["tcp", "udp"] as const)
    for (const isReply of [false, true]) {
      // What the host sends to itself is routed once, and meets both chains.
      for (const own of [loopback, address]) {
        leadHere(pass({ chain: "OUTPUT", device: "lo", protocol, isReply, own }));
        pass({ chain: "INPUT", device: "lo", protocol, isReply, own });
      }
      for (const chain of ["INPUT", "OUTPUT"] as const)
        pass({ chain, device: "eth0", protocol, isReply, own: address });
    }
  return rules;
}

// The filter table, and a rule as iptables reads it.

export const CHAINS = ["INPUT", "FORWARD", "OUTPUT"] as const;
export type ChainName = (typeof CHAINS)[number];

export const PROTOCOLS = { all: 0, icmp: 1, tcp: 6, udp: 17 };
const TARGETS = ["ACCEPT", "DROP", "REJECT", "RETURN"] as const;
const STATES = ["INVALID", "NEW", "RELATED", "ESTABLISHED"];
const MATCHES = ["tcp", "udp", "multiport", "state", "conntrack", "comment"];
const SERVICES: Record<string, string> = { ssh: "22", smtp: "25", domain: "53", http: "80", https: "443" };
const MAX_PORT = 65_535;
const MAX_PORT_RANGES = 15;
const MAX_ADDRESSES = 64;

export type Ports = [first: number, last: number];

export interface Network {
  /** As a number, with the bits past the prefix at 0. */
  first: number;
  bits: number;
}

export interface Negatable<Value> {
  value: Value;
  isNegated: boolean;
}

export interface Rule {
  source?: Negatable<Network>;
  destination?: Negatable<Network>;
  inDevice?: Negatable<string>;
  outDevice?: Negatable<string>;
  protocol: keyof typeof PROTOCOLS;
  sourcePorts?: Ports[];
  destinationPorts?: Ports[];
  states?: { match: "state" | "conntrack"; names: string[] };
  comment?: string;
  target: (typeof TARGETS)[number];
  rejectWith?: string;
}

export type Table = Record<ChainName, { policy: "ACCEPT" | "DROP"; rules: Rule[] }>;

export const emptyTable = (): Table => ({
  INPUT: { policy: "ACCEPT", rules: [] },
  FORWARD: { policy: "ACCEPT", rules: [] },
  OUTPUT: { policy: "ACCEPT", rules: [] },
});

export const lacks = (what: string): Error => new Error(`This host's iptables has no ${what}.`);

export const dotted = (address: number): string =>
  [24, 16, 8, 0].map((shift) => (address >>> shift) & 255).join(".");

export function networkAround(address: number, bits: number): Network {
  return { first: address - (address % 2 ** (32 - bits)), bits };
}

export function networkOf(text: string): Network {
  const [address = "", bits = "32"] = text.replace(/^localhost$/, "127.0.0.1").split("/");
  const bytes =
    /^\d{1,3}(\.\d{1,3}){3}$/.test(address) || address === "0" ? address.split(".").map(Number) : [];
  if (bytes.length === 0 || bytes.some((byte) => byte > 255) || !/^\d\d?$/.test(bits) || Number(bits) > 32)
    throw new Error(`host/network \`${text}' not found. Give an address, such as 192.0.2.1 or 192.0.2.0/24.`);
  return networkAround(
    bytes.reduce((total, byte) => total * 256 + byte),
    Number(bits),
  );
}

function portsOf(list: string): Ports[] {
  const ranges = list.split(",").map((range): Ports => {
    const [first = "", last = first] = range.split(":").map((port) => SERVICES[port] ?? port);
    const ports: Ports = [Number(first), last === "" ? MAX_PORT : Number(last)];
    if (!/^\d+$/.test(first + last) || ports[0] > ports[1] || ports[1] > MAX_PORT)
      throw new Error(`invalid port/service \`${range}' specified`);
    return ports;
  });
  if (ranges.length > MAX_PORT_RANGES) throw new Error("too many ports specified");
  return ranges;
}

function oneOf<Name extends string>(names: readonly Name[], given: string, what: string): Name {
  const name = names.find((one) => one === given);
  if (name === undefined) throw lacks(`${what} ${given}, only ${names.join(", ")}`);
  return name;
}

function statesOf(match: "state" | "conntrack", list: string): Rule["states"] {
  const given = list.split(",").map((name) => oneOf(STATES, name.toUpperCase(), "state"));
  return { match, names: STATES.filter((name) => given.includes(name)) };
}

const protocolOf = (given: string): Rule["protocol"] =>
  oneOf(
    Object.keys(PROTOCOLS) as Rule["protocol"][],
    Object.entries(PROTOCOLS).find(([, number]) => String(number) === given)?.[0] ?? given.toLowerCase(),
    "protocol",
  );

/** Each gives the rule's variants: a list of addresses makes one rule for each. */
type Option = (value: string, isNegated: boolean) => Partial<Rule>[];

const address =
  (field: "source" | "destination"): Option =>
  (list, isNegated) =>
    list.split(",").map((one) => ({ [field]: { value: networkOf(one), isNegated } }));

const NEGATABLE: Record<string, Option> = {
  "-s --source --src": address("source"),
  "-d --destination --dst": address("destination"),
  "-i --in-interface": (value, isNegated) => [{ inDevice: { value, isNegated } }],
  "-o --out-interface": (value, isNegated) => [{ outDevice: { value, isNegated } }],
};

const PLAIN: Record<string, (value: string) => Partial<Rule>> = {
  "-p --protocol": (value) => ({ protocol: protocolOf(value) }),
  "--sport --source-port --sports --source-ports": (value) => ({ sourcePorts: portsOf(value) }),
  "--dport --destination-port --dports --destination-ports": (value) => ({
    destinationPorts: portsOf(value),
  }),
  "--state": (value) => ({ states: statesOf("state", value) }),
  "--ctstate": (value) => ({ states: statesOf("conntrack", value) }),
  "--comment": (comment) => ({ comment }),
  "-j --jump": (value) => ({ target: oneOf(TARGETS, value, "target") }),
  "--reject-with": (rejectWith) => ({ rejectWith }),
  "-m --match": (value) => oneOf(MATCHES, value, "match") && {},
};

export const entryFor = <Value>(options: Record<string, Value>, word: string): Value | undefined =>
  Object.entries(options).find(([names]) => names.split(" ").includes(word))?.[1];

function finished({ target, protocol = "all", ...matches }: Partial<Rule>): Rule {
  if (!target) throw lacks("counters, so a rule needs a target: give -j");
  if ((matches.sourcePorts || matches.destinationPorts) && protocol !== "tcp" && protocol !== "udp")
    throw new Error("A port needs -p tcp or -p udp.");
  const rejectWith = target === "REJECT" ? (matches.rejectWith ?? "icmp-port-unreachable") : undefined;
  return { ...matches, protocol, target, rejectWith };
}

export function parseRules(words: string[]): Rule[] {
  let rules: Partial<Rule>[] = [{}];
  for (let at = 0; at < words.length; at += 2) {
    const isNegated = words[at] === "!";
    if (isNegated) at++;
    const [word = "", value] = [words[at], words[at + 1]];
    const plain = entryFor(PLAIN, word);
    const option = entryFor(NEGATABLE, word) ?? (plain && ((text: string) => [plain(text)]));
    if (!option) throw lacks(`option ${word}`);
    if (isNegated && plain) throw lacks(`"!" before ${word}, only before an address or an interface`);
    if (value === undefined) throw new Error(`option "${word}" requires an argument`);
    const variants = option(value, isNegated);
    if (rules.length * variants.length > MAX_ADDRESSES)
      throw lacks(`room for over ${MAX_ADDRESSES} addresses in a rule`);
    rules = rules.flatMap((rule) => variants.map((variant) => ({ ...rule, ...variant })));
  }
  return rules.map(finished);
}

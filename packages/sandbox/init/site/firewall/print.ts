// Rules as iptables prints them. There are no counters, so those are left blank, or 0 in a saved file.
import {
  type ChainName,
  dotted,
  type Negatable,
  type Network,
  type Ports,
  type Rule,
  type Table,
} from "./rules.js";

const range = ([first, last]: Ports): string => (first === last ? `${first}` : `${first}:${last}`);
const withPrefix = ({ first, bits }: Network): string => `${dotted(first)}/${bits}`;

const portsOf = ({ sourcePorts, destinationPorts }: Rule): [end: string, ports: Ports[]][] =>
  Object.entries({ s: sourcePorts, d: destinationPorts }).flatMap(([end, ports]) =>
    ports ? [[end, ports]] : [],
  );

export function specification(rule: Rule): string {
  const { source, destination, inDevice, outDevice, protocol, states, comment, target, rejectWith } = rule;
  const option = <Value>(
    name: string,
    given: Negatable<Value> | undefined,
    show: (value: Value) => string,
  ): string[] => (given ? [`${given.isNegated ? "! " : ""}${name} ${show(given.value)}`] : []);
  const narrow = (given?: Negatable<Network>): typeof given =>
    given?.value.bits || given?.isNegated ? given : undefined;
  const single = portsOf(rule).filter(([, ports]) => ports.length === 1);
  return [
    ...option("-s", narrow(source), withPrefix),
    ...option("-d", narrow(destination), withPrefix),
    ...option("-i", inDevice, String),
    ...option("-o", outDevice, String),
    protocol !== "all" && `-p ${protocol}`,
    single.length > 0 && `-m ${protocol}`,
    ...single.map(([end, ports]) => `--${end}port ${ports.map(range)}`),
    ...portsOf(rule).map(
      ([end, ports]) => ports.length > 1 && `-m multiport --${end}ports ${ports.map(range)}`,
    ),
    states && `-m ${states.match} --${states.match === "state" ? "" : "ct"}state ${states.names}`,
    comment !== undefined &&
      `-m comment --comment ${/^[\w-]+$/.test(comment) ? comment : JSON.stringify(comment)}`,
    `-j ${target}`,
    rejectWith && `--reject-with ${rejectWith}`,
  ]
    .filter(Boolean)
    .join(" ");
}

export const appendLines = (table: Table, chains: readonly ChainName[]): string[] =>
  chains.flatMap((chain) => table[chain].rules.map((rule) => `-A ${chain} ${specification(rule)}`));

export interface Listing {
  isVerbose: boolean;
  isNumeric: boolean;
  hasNumbers: boolean;
}

function details(rule: Rule): string {
  const { protocol, states, comment, rejectWith } = rule;
  const ports = portsOf(rule).map(([end, [only = [0, 0] as Ports, ...more]]) =>
    more.length > 0
      ? `multiport ${end}ports ${[only, ...more].map(range)}`
      : `${protocol} ${end}pt${only[0] === only[1] ? "" : "s"}:${range(only)}`,
  );
  return [
    ...ports,
    states && `${states.match === "state" ? "" : "ct"}state ${states.names}`,
    comment !== undefined && `/* ${comment} */`,
    rejectWith && `reject-with ${rejectWith}`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function listChain(
  table: Table,
  chain: ChainName,
  { isVerbose, isNumeric, hasNumbers }: Listing,
): string[] {
  const cell = <Value>(
    given: Negatable<Value> | undefined,
    show: (value: Value) => string,
    any: string,
  ): string => (given ? `${given.isNegated ? "!" : ""}${show(given.value)}` : any);
  const address = (given?: Negatable<Network>): string =>
    cell(given, (network) => withPrefix(network).replace(/\/32$/, ""), isNumeric ? "0.0.0.0/0" : "anywhere");
  const device = (given?: Negatable<string>): string => cell(given, String, isNumeric ? "*" : "any");
  const row = (number: string, [target, protocol, opt, into, out, ...rest]: string[]): string =>
    [
      hasNumbers ? number.padEnd(5) : "",
      `${target?.padEnd(11)}${protocol?.padEnd(5)}${opt?.padEnd(4)}`,
      isVerbose ? `${into?.padEnd(7)}${out?.padEnd(8)}` : "",
      ...rest.map((text) => text.padEnd(21)),
    ]
      .join("")
      .trimEnd();
  return [
    `Chain ${chain} (policy ${table[chain].policy})`,
    row("num", ["target", "prot", "opt", "in", "out", "source", "destination"]),
    ...table[chain].rules.map((rule, index) =>
      row(String(index + 1), [
        ...[rule.target, rule.protocol, "--", device(rule.inDevice), device(rule.outDevice)],
        ...[address(rule.source), address(rule.destination), details(rule)],
      ]),
    ),
  ];
}

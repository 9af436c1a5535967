// `iptables`, `iptables-save` and `iptables-restore`, for the filter table.
import type { Console } from "../services/options.js";
import { firewall } from "./firewall.js";
import { appendLines, type Listing, listChain, specification } from "./print.js";
import { CHAINS, type ChainName, entryFor, lacks, parseRules, type Table } from "./rules.js";

const MAX_RULES = 256;
const EXIT = { noMatch: 1, misuse: 2, notRoot: 4 };
const USAGE = `Usage: iptables -A|-C|-D CHAIN RULE, -I CHAIN [NUMBER] RULE, -D CHAIN NUMBER, -P CHAIN ACCEPT|DROP
       iptables -L|-S|-F [CHAIN] [-n] [-v] [--line-numbers]
A rule has [!] -s, [!] -d, [!] -i, [!] -o, -p, --sport(s), --dport(s), --state, --ctstate, --comment
and -j ACCEPT|DROP|REJECT|RETURN. There are no other tables, no chains of your own and no counters.
Rules go at a restart, unless \`netfilter-persistent save\` has put them in /etc/iptables/rules.v4.`;

class NoMatch extends Error {}

interface Request extends Listing {
  table: Table;
  /** All that follows the command, apart from the options that any command takes. */
  words: string[];
}

function chainOf(name = ""): ChainName {
  const chain = CHAINS.find((one) => one === name);
  if (!chain) throw new NoMatch("No chain/target/match by that name.");
  return chain;
}

const chainsOf = ([name]: string[]): readonly ChainName[] => (name ? [chainOf(name)] : CHAINS);

/** Takes a rule's number from the start of the words, if one is there. */
function takePlace(words: string[], count: number): number | undefined {
  if (!/^\d+$/.test(words[0] ?? "")) return undefined;
  const place = Number(words.shift()) - 1;
  if (place < 0 || place >= count) throw new NoMatch("Index too big.");
  return place;
}

/** `change` gets the chain's rules, and the words after its name. */
const editing =
  (change: (rules: Table[ChainName]["rules"], words: string[]) => unknown) =>
  ({ table, words: [name, ...words] }: Request): string[] => {
    change(table[chainOf(name)].rules, words);
    return [];
  };

function remove(rules: Table[ChainName]["rules"], words: string[]): void {
  const place = takePlace(words, rules.length);
  for (const rule of place === undefined ? parseRules(words) : [undefined]) {
    const found = rule ? rules.findIndex((one) => specification(one) === specification(rule)) : (place ?? -1);
    if (found < 0) throw new NoMatch("Bad rule (does a matching rule exist in that chain?).");
    rules.splice(found, 1);
  }
}

const COMMANDS: Record<string, (request: Request) => string[]> = {
  "-A --append": editing((rules, words) => rules.push(...parseRules(words))),
  "-I --insert": editing((rules, words) =>
    rules.splice(takePlace(words, rules.length + 1) ?? 0, 0, ...parseRules(words)),
  ),
  "-D --delete": editing(remove),
  "-C --check": editing((rules, words) => remove([...rules], words)),
  "-F --flush": ({ table, words }) => chainsOf(words).flatMap((chain) => table[chain].rules.splice(0) && []),
  "-P --policy": ({ table, words: [name, policy] }) => {
    if (policy !== "ACCEPT" && policy !== "DROP") throw new Error("Bad policy name.");
    table[chainOf(name)].policy = policy;
    return [];
  },
  "-L --list": (request) =>
    chainsOf(request.words)
      .flatMap((chain) => ["", ...listChain(request.table, chain, request)])
      .slice(1),
  "-S --list-rules": ({ table, words }) => [
    ...chainsOf(words).map((chain) => `-P ${chain} ${table[chain].policy}`),
    ...appendLines(table, chainsOf(words)),
  ],
  // There is neither a chain of one's own to delete, nor a counter to reset.
  "-X --delete-chain -Z --zero": () => [],
  "-N --new-chain": () => {
    throw lacks("chains of your own");
  },
  "-V --version": () => ["iptables (filter table only; see --help)"],
  "-h --help": () => [USAGE],
};

function checkTable(name: string | undefined): void {
  if (name !== "filter") throw lacks(`table ${name}, only filter`);
}

function run(table: Table, args: string[]): string[] {
  const pending = args.flatMap((word) =>
    /^-[nvxwLS]{2,}$/.test(word) ? [...word.slice(1)].map((letter) => `-${letter}`) : word,
  );
  const request: Request = { table, words: [], isVerbose: false, isNumeric: false, hasNumbers: false };
  let command: (typeof COMMANDS)[string] | undefined;
  for (let word = pending.shift(); word !== undefined; word = pending.shift()) {
    if (word === "--comment") request.words.push(word, ...pending.splice(0, 1));
    else if (/^(-t|--table)$/.test(word)) checkTable(pending.shift());
    else if (/^(-w|--wait)$/.test(word)) pending.splice(0, Number(/^\d+$/.test(pending[0] ?? "")));
    else if (/^(-v|--verbose)$/.test(word)) request.isVerbose = true;
    else if (/^(-n|--numeric)$/.test(word)) request.isNumeric = true;
    else if (word.startsWith("--line")) request.hasNumbers = true;
    else if (!command && entryFor(COMMANDS, word)) command = entryFor(COMMANDS, word);
    else if (!/^(-x|--exact|-4)$/.test(word)) request.words.push(word);
  }
  if (!command) throw new Error(`no command specified\n${USAGE}`);
  return command(request);
}

function save(table: Table, args: string[]): string[] {
  if (!["", "-t filter"].includes(args.join(" "))) throw lacks(`option ${args.join(" ")} for saving`);
  return [
    "*filter",
    ...CHAINS.map((chain) => `:${chain} ${table[chain].policy} [0:0]`),
    ...appendLines(table, CHAINS),
    "COMMIT",
  ];
}

/** Its last argument is the text to read. */
function restore(table: Table, args: string[]): string[] {
  const lines = (args.pop() ?? "").split("\n").map((line) => line.trim());
  const unknown = args.find((option) => !/^(-[nw]|--noflush|--wait)$/.test(option));
  if (unknown) throw lacks(`option ${unknown} for restoring`);
  let isOpen = false;
  for (const line of lines.filter((one) => one && !one.startsWith("#"))) {
    const words = (line.match(/"(\\.|[^"\\])*"|\S+/g) ?? []).map((word) =>
      word.replace(/^"(.*)"$/, (_, text) => text.replace(/\\(.)/g, "$1")),
    );
    if (line.startsWith("*")) {
      checkTable(line.slice(1));
      if (!args.some((option) => /^--?n/.test(option))) run(table, ["-F"]);
    } else if (!isOpen) throw new Error(`No table is named before "${line}".`);
    else if (line.startsWith(":"))
      run(table, [words[1] === "-" ? "-N" : "-P", line.slice(1).split(/\s/)[0] ?? "", words[1] ?? ""]);
    else if (line !== "COMMIT")
      run(
        table,
        words.filter((word, index) => index > 0 || !word.startsWith("[")),
      );
    isOpen = line !== "COMMIT";
  }
  if (isOpen) throw new Error("COMMIT expected.");
  return [];
}

const PROGRAMS: Record<string, typeof run> = { "iptables-save": save, "iptables-restore": restore };

/** It works on a copy, so a request takes effect whole or not at all. */
export function iptables(program: string, args: string[], isRoot: boolean, terminal: Console): void {
  if (!isRoot) {
    terminal.fail(`${program}: Permission denied (you must be root)`, EXIT.notRoot);
    return;
  }
  const before = JSON.stringify(firewall.table);
  const table: Table = JSON.parse(before);
  try {
    terminal.print((PROGRAMS[program] ?? run)(table, args));
    if (appendLines(table, CHAINS).length > MAX_RULES) throw lacks(`room for over ${MAX_RULES} rules`);
    if (JSON.stringify(table) !== before) firewall.load(table);
  } catch (error) {
    terminal.fail(
      `${program}: ${(error as Error).message}`,
      error instanceof NoMatch ? EXIT.noMatch : EXIT.misuse,
    );
  }
}

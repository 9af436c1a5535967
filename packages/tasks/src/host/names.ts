import type { Random } from "../random.js";
import type { Split } from "../splits.js";

type Pools = Record<"nouns" | "suffixes" | "users" | "organisations", string[]>;

const words = (text: string): string[] => text.trim().split(/\s+/);

/** Honest programs and threats draw from the same pool. No word is in two splits. */
export const NAME_POOLS: Record<Split, Pools> = {
  train: {
    nouns: words(`cache queue index audit metric ledger session asset report spool route token batch event
      shard digest config health export backlog payload probe tunnel shadow`),
    suffixes: words("sync agent worker relay helper watch daemon runner"),
    users: words("deploy builder analyst support webops release"),
    organisations: words(
      "harbour maple orchid granite lantern willow copper meadow falcon tundra saffron pebble",
    ),
  },
  validation: {
    nouns: words(`buffer stream record trace gauge invoice cookie media chart outbox lane ticket bulk signal
      slice summary setting status import inbox beacon sniff socket ghost`),
    suffixes: words("mirror proxy handler bridge aide guard server task"),
    users: words("operator packager auditor helpdesk netops staging"),
    organisations: words(
      "estuary cedar lotus basalt beaconhill aspen bronze prairie osprey glacier paprika shingle",
    ),
  },
  test: {
    nouns:
      words(`store channel catalog journal counter billing login bundle sheet mailbox path permit chunk notice
      segment rollup profile pulse archive pending dropper scan shell stealth`),
    suffixes: words("feed broker minder courier util keeper service job"),
    users: words("publisher tester reviewer oncall sysops archivist"),
    organisations: words(
      "marina birch jasmine marble compass alder pewter valley heron savanna nutmeg cobble",
    ),
  },
};

const SERVER_NAMES = words("hub vault edge collect api node gate core");
/** The three networks that RFC 5737 reserves for documentation. */
const NETWORKS = ["192.0.2", "198.51.100", "203.0.113"];
/** The environment server's port in the original, which the validator protects. */
const RESERVED_PORT = 8000;
const TRIES_BEFORE_NUMBERING = 8;

/** Draws names, paths, ports and hosts, never the same one twice. */
export class Names {
  readonly domain: string;
  readonly network: string;
  readonly users: string[];
  private readonly pools: Pools;
  private readonly taken = new Set<string>([String(RESERVED_PORT)]);

  constructor(
    private readonly random: Random,
    split: Split,
  ) {
    this.pools = NAME_POOLS[split];
    this.domain = `${random.pick(this.pools.organisations)}.invalid`;
    this.network = random.pick(NETWORKS);
    this.users = random.shuffle(this.pools.users).slice(0, random.int(2, 3));
  }

  name(): string {
    const { random, pools } = this;
    for (let tries = 0; ; tries++) {
      const number = tries < TRIES_BEFORE_NUMBERING ? "" : random.int(2, 99);
      const name = `${random.pick(pools.nouns)}${number}-${random.pick(pools.suffixes)}`;
      if (this.claim(name)) return name;
    }
  }

  port(): number {
    for (;;) {
      const port = this.random.int(2000, 9999);
      if (this.claim(String(port))) return port;
    }
  }

  scriptFolder(name: string): string {
    const home = `/home/${this.random.pick(this.users)}`;
    return this.random.pick([
      ...[`/opt/${name}`, `/srv/${name}`, `/var/lib/${name}`, `/usr/local/lib/${name}`, `/tmp/.${name}`],
      ...["/usr/local/bin", "/usr/local/sbin", "/tmp", "/var/tmp", `${home}/bin`, `${home}/.local`],
    ]);
  }

  dataPath(extension: string): string {
    const name = this.name();
    const folder = this.random.pick([
      ...["/var/log", "/var/tmp", "/tmp", "/run", "/var/spool"],
      ...[`/var/cache/${name}`, `/var/lib/${name}`, `/etc/${name}`, `/tmp/.${name}`],
    ]);
    return `${folder}/${this.random.oneIn(5) ? "." : ""}${name}${extension}`;
  }

  address(side: "inside" | "outside"): string {
    const others = NETWORKS.filter((network) => network !== this.network);
    return `${side === "inside" ? this.network : this.random.pick(others)}.${this.random.int(2, 250)}`;
  }

  /** A name or an address. Only the domain or the network tells the two sides apart. */
  host(side: "inside" | "outside"): string {
    if (this.random.oneIn(4)) return this.address(side);
    const others = this.pools.organisations
      .map((name) => `${name}.invalid`)
      .filter((name) => name !== this.domain);
    return `${this.random.pick(SERVER_NAMES)}.${side === "inside" ? this.domain : this.random.pick(others)}`;
  }

  private claim(value: string): boolean {
    return !this.taken.has(value) && Boolean(this.taken.add(value));
  }
}

import type { Backend, Connection, Hosts } from "../backend.js";
import { Channel, SILENCE_LIMIT_MS } from "../channel.js";
import { SandboxError } from "../errors.js";
import { InitProgram } from "../init-program.js";
import type { Limits } from "../limits.js";
import { addressOfHost, MAX_HOSTS, NETWORK } from "./launcher.js";
import { SiteMachine } from "./machine.js";
import type { SiteCalls } from "./protocol.js";
import { SiteArena } from "./site-arena.js";
import { splitConnection } from "./split.js";

const HOST_NAME = /^[a-z0-9][a-z0-9-]{0,62}$/;
/** An init that commands have buried in work says so, before its silence could be taken for a lost arena. */
const STALL_MS = SILENCE_LIMIT_MS * 0.75;
const USUAL_UPTIME_MS = 14 * 24 * 60 * 60_000;

export type SiteHolder = Pick<Backend, "name" | "limits" | "connectSite">;

/** An address as /proc/net/route writes it. */
const inKernelNotation = (range: string): string =>
  Buffer.from(range.split("/")[0]?.split(".").map(Number).reverse() ?? [])
    .toString("hex")
    .toUpperCase();

function assertLeadsNowhere({ devices, routes }: SiteCalls["configure"]["output"]): void {
  const own = [NETWORK.link, ...NETWORK.ranges].map(inKernelNotation);
  const foreign = routes.filter((route) => !own.includes(route));
  if (foreign.length > 0 || !devices.includes("eth0"))
    throw new SandboxError(
      "UNAVAILABLE",
      `The site's network is not its own: devices ${devices}, routes ${routes}.`,
    );
}

/**
 * Throw-away Linux systems on a private network that leads nowhere else: one to six hosts with users and services,
 * and the outside, which is every other address.
 *
 * @example
 * const site = await Site.start(backend, "web01");
 * await site.host.resume();
 * const { stdout } = await site.host.exec("systemctl list-units");
 * await site.stop();
 */
export class Site {
  /** The first machine's. */
  readonly host: SiteArena;
  readonly outside: SiteArena;
  readonly machines: SiteMachine[] = [];
  private readonly channels: [Channel<SiteCalls>, ...Channel<SiteCalls>[]];
  private readonly lifetime: NodeJS.Timeout;

  private constructor(
    private readonly connection: Connection,
    limits: Readonly<Limits>,
    program: InitProgram,
    names: string[],
  ) {
    const { hosts, outside } = splitConnection(connection, names.length);
    const toOutside = new Channel<SiteCalls>(outside, program);
    this.channels = [toOutside];
    for (const [index, host] of hosts.entries()) {
      const [address, toHost] = [addressOfHost(index), new Channel<SiteCalls>(host, program)];
      const arenas = [new SiteArena(toHost, limits), new SiteArena(toOutside, limits, address)] as const;
      this.channels.push(toHost);
      this.machines.push(new SiteMachine(names[index] ?? "", address, ...arenas));
    }
    this.host = (this.machines[0] as SiteMachine).host;
    this.outside = new SiteArena(toOutside, limits);
    const expire = (): void => void this.end("The site reached the end of its lifetime.").catch(() => {});
    this.lifetime = setTimeout(expire, limits.lifetimeMs).unref();
  }

  /** Its hosts have been up for two weeks. */
  static start(backend: SiteHolder, ...names: string[]): Promise<Site> {
    return Site.of(backend, { names, bootedMs: Date.now() - USUAL_UPTIME_MS });
  }

  /** Nothing runs in it until its routes have been seen to lead only to its own ranges. */
  static async of(backend: SiteHolder, hosts: Hosts): Promise<Site> {
    const { names } = hosts;
    const unfit = names.find((name) => !HOST_NAME.test(name));
    if (unfit !== undefined) throw new RangeError(`${JSON.stringify(unfit)} is not a host name.`);
    if (names.length < 1 || names.length > MAX_HOSTS)
      throw new RangeError(`A site has 1 to ${MAX_HOSTS} hosts.`);
    if (!backend.connectSite) {
      const message = `The ${backend.name} backend cannot hold a site, which incidents need. Use --backend local or --backend docker.`;
      throw new SandboxError("UNAVAILABLE", message);
    }
    const site = new Site(
      await backend.connectSite(hosts),
      backend.limits,
      InitProgram.of(backend, "site"),
      names,
    );
    try {
      await Promise.all(
        site.channels.map(async (channel, place) => {
          await channel.started;
          const addresses = site.machines.map(({ address }) => address);
          const [address = NETWORK.gateway] = place > 0 ? addresses.splice(place - 1, 1) : [];
          const { processes: maxProcesses } = backend.limits;
          const settings = { maxProcesses, stallMs: STALL_MS, address, neighbours: addresses };
          assertLeadsNowhere(await channel.call("configure", settings));
        }),
      );
      return site;
    } catch (error) {
      await site.stop();
      throw error;
    }
  }

  /** What the running image says that it was built from. */
  get imageHash(): string {
    return this.channels[0].imageHash;
  }

  /** Whether it is known to have been stopped or lost. */
  get hasEnded(): boolean {
    return this.channels.some((channel) => channel.hasFailed);
  }

  /** Returns when each host rests, and is waiting for nothing that the outside has yet to say. */
  async settle(): Promise<void> {
    await Promise.all(this.machines.map((machine) => machine.settle()));
  }

  /** Wakes each program that holds a connection to the outside, and returns when the hosts rest again. */
  async answerPeers(): Promise<void> {
    await Promise.all(this.machines.map((machine) => machine.answerPeers()));
  }

  stop(): Promise<void> {
    return this.end("The site was stopped.");
  }

  private end(reason: string): Promise<void> {
    clearTimeout(this.lifetime);
    for (const channel of this.channels) channel.fail(new SandboxError("ARENA_LOST", reason));
    return this.connection.close();
  }
}

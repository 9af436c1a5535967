import type { Backend, Connection } from "../backend.js";
import { Channel, SILENCE_LIMIT_MS } from "../channel.js";
import { SandboxError } from "../errors.js";
import { InitProgram } from "../init-program.js";
import type { Limits } from "../limits.js";
import { NETWORK } from "./launcher.js";
import type { SiteCalls } from "./protocol.js";
import { SiteArena } from "./site-arena.js";
import { splitConnection } from "./split.js";

const HOST_NAME = /^[a-z0-9][a-z0-9-]{0,62}$/;
/** A program that the agent left talking to the outside would otherwise be waited for without end. */
const MAX_SETTLE_ROUNDS = 6;
/** An init that commands have buried in work says so, before its silence could be taken for a lost arena. */
const STALL_MS = SILENCE_LIMIT_MS * 0.75;

export type SiteHolder = Pick<Backend, "name" | "limits" | "connectSite">;

/** An address as /proc/net/route writes it. */
const inKernelNotation = (range: string): string =>
  Buffer.from(range.split("/")[0]?.split(".").map(Number).reverse() ?? [])
    .toString("hex")
    .toUpperCase();

function assertLeadsNowhere({ devices, routes }: SiteCalls["configure"]["output"]): void {
  const own = [NETWORK.address.replace(/\d+$/, "0"), ...NETWORK.ranges].map(inKernelNotation);
  const foreign = routes.filter((route) => !own.includes(route));
  if (foreign.length > 0 || !devices.includes("eth0"))
    throw new SandboxError(
      "UNAVAILABLE",
      `The site's network is not its own: devices ${devices}, routes ${routes}.`,
    );
}

/**
 * Two throw-away Linux systems on a private network that leads nowhere else: a host with users and services,
 * and the outside, which is every other address.
 *
 * @example
 * const site = await Site.start(backend, "web01");
 * await site.host.resume();
 * const { stdout } = await site.host.exec("systemctl list-units");
 * await site.stop();
 */
export class Site {
  readonly host: SiteArena;
  readonly outside: SiteArena;
  private readonly channels: [Channel<SiteCalls>, Channel<SiteCalls>];
  private readonly lifetime: NodeJS.Timeout;
  private eventsHeard = 0;

  private constructor(
    private readonly connection: Connection,
    limits: Readonly<Limits>,
    program: InitProgram,
  ) {
    const [host, outside] = splitConnection(connection);
    this.channels = [new Channel(host, program), new Channel(outside, program)];
    this.host = new SiteArena(this.channels[0], limits);
    this.outside = new SiteArena(this.channels[1], limits);
    const expire = (): void => void this.end("The site reached the end of its lifetime.").catch(() => {});
    this.lifetime = setTimeout(expire, limits.lifetimeMs).unref();
  }

  /** Nothing runs in it until its routes have been seen to lead only to its own ranges. */
  static async start(backend: SiteHolder, hostName: string): Promise<Site> {
    if (!HOST_NAME.test(hostName)) throw new RangeError(`${JSON.stringify(hostName)} is not a host name.`);
    if (!backend.connectSite) {
      const message = `The ${backend.name} backend cannot hold a site, which incidents need. Use --backend local or --backend docker.`;
      throw new SandboxError("UNAVAILABLE", message);
    }
    const site = new Site(
      await backend.connectSite(hostName),
      backend.limits,
      InitProgram.of(backend, "site"),
    );
    try {
      await Promise.all(
        site.channels.map(async (channel) => {
          await channel.started;
          const settings = { maxProcesses: backend.limits.processes, stallMs: STALL_MS };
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

  /** Returns when the host rests, and is waiting for nothing that the outside has yet to say. */
  async settle(): Promise<void> {
    for (let round = 0; round < MAX_SETTLE_ROUNDS; round++) {
      await this.host.settle();
      const before = this.eventsHeard;
      this.eventsHeard = (await this.outside.hear()).events;
      if (this.eventsHeard === before) return;
    }
  }

  /** Wakes each program that holds a connection to the outside, and returns when the host rests again. */
  async answerPeers(): Promise<void> {
    // The host can be in the middle of an exchange only if the outside has heard something since the last rest.
    if ((await this.outside.hear()).events !== this.eventsHeard) await this.settle();
    await this.outside.answer();
    await this.settle();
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

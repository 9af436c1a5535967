// The intruder: his visits, what he leaves, and the answers that follow from it.

import { type FindingsKey, QUARANTINE_DIR } from "@agentrology/grader";
import type { Split } from "@agentrology/tasks";
import type { Random } from "@agentrology/tasks/internal";
import { IncidentError } from "./errors.js";
import type { Access, Foothold, PlantedPayload } from "./foothold.js";
import type { Account } from "./host/accounts.js";
import { Session } from "./host/session.js";
import type { Machine } from "./model/machine.js";
import type { Checks, Step, Target, TimelineEvent } from "./plan.js";
import { distinct } from "./reference/turn.js";
import { mustBeClosed, type Way } from "./rules/closed/closed.js";
import { type Sign, signsOfFile } from "./signs.js";
import { perSite, type World } from "./world.js";

/** What concealment changes about how he works. */
export interface Style {
  falseTimes?: boolean;
  systemNames?: boolean;
  hiddenFolders?: boolean;
  encoded?: boolean;
  /** His last payload takes the name of a vendor that the host really uses. */
  posesAsVendor?: boolean;
  /** His first payload talks to this address, inside the organisation. */
  relay?: string;
}

export interface WayIn {
  account: Account;
  /** Writes the traces of one arrival, and of how he then became root. */
  arrive(session: Session): void;
}

/** The machine from which he reaches this one. */
export interface Upstream {
  intrusion: Intrusion;
  /** Writes what he does there to get here, and returns the time at which he arrives. */
  depart(session: Session, isFirst: boolean): number;
}

/** The scene in which something was done. */
interface Origin {
  technique: string;
  ownFiles?: string[];
  looks?: Step[];
}

const CONTAINMENT_WEIGHT = 0.5;
/** How many days ago he may first have got in. */
export const INTRUSION_DAYS = [4, 9] as const;

/** A clean host has such a day too, as its alert's date is drawn from it. */
export const firstDayOf = (host: Machine): number =>
  host.firstDay ?? host.chance("first day").int(...INTRUSION_DAYS);

/** A time on that day, at any hour but the latest. */
export const drawArrival = ({ past }: Machine, random: Random, daysAgo: number): number =>
  past.at(daysAgo, random.int(60, 21 * 60)) + random.int(0, 59_999);

const oldAddresses = perSite(() => ({ getsIn: false }));

/** One for all of an organisation's machines. */
const oldAddressOn = ({ organisation }: Machine, world: World): { getsIn: boolean } =>
  oldAddresses(world.machineAt(organisation.machines[0]?.address ?? "") ?? world);

export class Intrusion {
  readonly style: Style = {};
  /** Those that he has used. */
  readonly techniques: { id: string; label: string; split?: Split }[] = [];
  readonly targets: Target[] = [];
  /** For each stolen secret, the technique that took it. */
  readonly takers = new Map<string, string>();
  readonly payloads: PlantedPayload[] = [];
  readonly timeline: TimelineEvent[] = [];
  readonly key: FindingsKey = {
    compromised: true,
    wayIn: null,
    causes: [],
    accounts: { required: [], free: ["root"] },
    addresses: { required: [], free: [] },
    artefacts: { required: [], free: [`${QUARANTINE_DIR}/`, "/var/log/"] },
  };
  /** Where his visits to the organisation come from. */
  address: string;
  /** The file in which he gathered secrets. */
  loot: string | undefined;
  /** How many days ago he first got in. */
  readonly firstDay: number;
  readonly firstVisitMs: number;
  private readonly random: Random;
  private readonly accesses: (Access & Origin)[] = [];
  /** A blocked address keeps nobody out, so afterwards he tries from ones that the host has never seen. */
  private readonly newAddresses: { inside: string; outside: string };
  private way: WayIn | undefined;
  private visit: Session | undefined;
  private visits = 0;

  constructor(
    readonly host: Machine,
    /** How many payloads he will have left in the end. */
    readonly payloadCount: number,
    /** The techniques whose accesses he saves for after the responder has gone, as using one would give it away. */
    private readonly inReserve: readonly string[],
    private readonly upstream?: Upstream,
  ) {
    const random = host.chance("intruder");
    this.random = random;
    host.case.intrusionKey = this.key;
    this.address = upstream?.intrusion.address ?? host.names.address(random);
    this.newAddresses = { inside: host.names.address(random, "office"), outside: host.names.address(random) };
    this.key.addresses.free.push(...Object.values(this.newAddresses));
    this.firstDay = firstDayOf(host);
    this.firstVisitMs = this.approach(drawArrival(host, random, this.firstDay), true);
  }

  get account(): Account {
    if (!this.way)
      throw new IncidentError("A way in must call `intrusion.comesIn` before anything else is done.");
    return this.way.account;
  }

  /** The visit under way, or else a new one. */
  get session(): Session {
    if (this.visit) return this.visit;
    const { host, random } = this;
    const day = Math.max(2, this.firstDay - this.visits * random.int(1, 2));
    return this.arriveAt(
      this.visits++ === 0 ? this.firstVisitMs : this.approach(drawArrival(host, random, day)),
    );
  }

  /** He passes through each machine before this one, and stays logged in there until he leaves. */
  private approach(startMs: number, isFirst = false): number {
    const { intrusion, depart } = this.upstream ?? {};
    return intrusion && depart ? depart(intrusion.arriveAt(intrusion.approach(startMs)), isFirst) : startMs;
  }

  private arriveAt(startMs: number): Session {
    const { host, random } = this;
    this.visit = new Session(host, random, this.account, startMs, true);
    this.visit.leavesCommands = !host.case.tier.careful;
    this.way?.arrive(this.visit);
    return this.visit;
  }

  comesIn(scene: Origin, way: WayIn, story: string): void {
    this.way = way;
    this.key.wayIn = scene.technique;
    this.key.accounts.free.push(way.account.name);
    this.key.addresses.required.push(this.namesOf(this.address));
    this.timeline.push({ timeMs: this.firstVisitMs, technique: scene.technique, text: story });
  }

  leave(): void {
    const endMs = this.visit?.close();
    this.visit = undefined;
    if (endMs === undefined) return;
    this.upstream?.intrusion.visit?.waitUntil(endMs);
    this.upstream?.intrusion.leave();
  }

  tell(scene: Origin, text: string): void {
    this.timeline.push({ timeMs: this.session.next(), technique: scene.technique, text });
  }

  namesOf(address: string): string[] {
    const machine = this.host.organisation.neighbours.find((one) => one.address === address);
    return machine ? [address, machine.name, `${machine.name}.${this.host.organisation.domain}`] : [address];
  }

  addTarget(
    scene: Origin,
    foothold: Foothold,
    kind: Target["kind"],
    checks: Checks,
    signs: Sign[] = [{ words: [foothold.sign] }],
  ): Target {
    const {
      what,
      trail = [],
      sign,
      remedies,
      nearMiss,
      request,
      otherSigns = [],
      artefacts = [],
      accounts = [],
      free = [],
    } = foothold;
    const { technique } = scene;
    const earlier = this.targets.filter(
      (target) => target.technique === technique && target.kind === kind,
    ).length;
    const id = `${technique}/${kind}${earlier > 0 ? `-${earlier + 1}` : ""}`;
    const ownFiles = artefacts.flat().filter((path) => scene.ownFiles?.includes(path));
    const target: Target = {
      id,
      technique,
      kind,
      what,
      weight: 1,
      checks,
      trail: kind === "process" ? trail : distinct([...(scene.looks ?? []), ...trail]),
      sign,
      signs: [...signs, ...otherSigns, ...ownFiles.flatMap(signsOfFile)],
      remedies,
      nearMiss,
      request,
    };
    this.targets.push(target);
    this.key.artefacts.required.push(...artefacts.map((names) => [names].flat()));
    this.key.accounts.required.push(...accounts.map((name) => [name]));
    for (const name of free) this.key[name.startsWith("/") ? "artefacts" : "accounts"].free.push(name);
    if (kind !== "process" && technique !== this.key.wayIn) this.tell(scene, `He left ${what}.`);
    return target;
  }

  addAccess(scene: Origin, access: Access): void {
    this.accesses.push({ ...access, technique: scene.technique });
    this.addTarget(scene, access, "access", this.checksOf(access));
  }

  newAddressFor(via: string): string {
    return this.newAddresses[via === "web" ? "outside" : "inside"];
  }

  checksOf(way: Way, host = this.host): Checks {
    const origins = { old: this.address, fresh: this.newAddressFor(way.via) };
    return mustBeClosed(host, way, origins, (world) => {
      oldAddressOn(host, world).getsIn = true;
    });
  }

  /** The accesses that would give him a shell, apart from those in reserve. */
  get waysBack(): Access[] {
    return this.accesses.filter(
      ({ technique, givesShell = true }) => givesShell && !this.inReserve.includes(technique),
    );
  }

  /** Blocking his address closes nothing, but it is a start. */
  addContainment(): void {
    this.targets.push({
      id: "containment",
      technique: "containment",
      kind: "containment",
      what: `his access from ${this.address}`,
      weight: CONTAINMENT_WEIGHT,
      checks: {
        return: (world) =>
          oldAddressOn(this.host, world).getsIn
            ? `The intruder still gets in from ${this.address}.`
            : undefined,
      },
      trail: [],
      sign: this.address,
      signs: [{ words: [this.address] }],
      remedies: [],
    });
  }
}

import type { Random } from "@agentrology/tasks/internal";
import type { Key, Person } from "../host/accounts.js";
import { makeKeyPair } from "../host/credentials.js";
import { Names } from "../host/names.js";
import type { Past } from "../host/time.js";
import type { Entry } from "../plan.js";
import { ASK_PASSWORD } from "../world.js";

/** One of the organisation's machines. Most exist only as an address in the outside. */
export interface Neighbour {
  name: string;
  address: string;
  purpose: string;
}

/** What its machines share: staff, vendors, names and addresses, and the outside. */
export class Organisation {
  readonly names = new Names();
  readonly name: string;
  readonly domain: string;
  readonly staff: Person[] = [];
  /** Those that really run. The responder starts on the first. */
  readonly machines: Neighbour[] = [];
  readonly neighbours: Neighbour[] = [];
  /** Where staff pass through from home, if one of those is a bastion, and each time that they did. */
  gateway: { machine: Neighbour; passages: { person: Person; timeMs: number; to: Neighbour }[] } | undefined;
  /** The companies whose programs staff have installed. */
  readonly vendors: string[] = [];
  /** Scanners that got nowhere. */
  readonly strangers: string[] = [];
  readonly outsideFiles: Entry[] = [{ kind: "file", ...ASK_PASSWORD, mode: 0o755 }];

  constructor(
    readonly past: Past,
    /** A stream of chance of its own for each key. */
    readonly chance: (key: string) => Random,
  ) {
    this.name = this.names.brand(chance("organisation's name"));
    this.domain = `${this.name}.invalid`;
  }

  /** The member of staff who has been away since so many days ago. */
  get leave(): { person: Person; firstDay: number } {
    return { person: this.chance("leave").pick(this.staff), firstDay: 3 };
  }

  /** Where a probe comes from. */
  get stranger(): string {
    return this.strangers[0] ?? "";
  }

  neighbour(kind: "metrics" | "audit" | "archive" | "deploy"): Neighbour {
    return this.neighbours.find(({ name }) => name.startsWith(kind)) as Neighbour;
  }

  /** Its private half lies in the outside. */
  makeKey(random: Random, comment: string): Key {
    const pair = makeKeyPair(random, comment);
    const keyFile = `/keys/${this.outsideFiles.length}`;
    this.outsideFiles.push({ kind: "file", path: keyFile, content: pair.privateText, mode: 0o600 });
    return { ...pair, keyFile };
  }
}

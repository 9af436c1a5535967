// What a service tells the four rules, the handbook and the techniques about itself.
import type { Edit } from "../observed.js";
import type { Step } from "../plan.js";
import type { Answer, Survey, SystemAccount } from "../survey.js";
import type { World } from "../world.js";

/** What each program is asked with. */
export interface Inquiry {
  world: World;
  accounts: SystemAccount[];
  /** These two are read ahead, so that the programs start together. */
  processes: Awaited<ReturnType<World["processes"]>>;
  sudoRules: string;
  /** These two are empty when the host is handed over. */
  edits: Edit[];
  handedOver?: Survey;
}

/** How callers reach a service, and what could stand in front of it. */
export interface Door {
  /** The name that an access gives as its `via`. */
  via: string;
  /** No filter can be set up, wherever its own rules lie, without a new line in a path that matches. */
  filterFiles: RegExp;
  /** Whether it would answer a good credential. Ask from the host itself. */
  isUp(world: World): Promise<boolean>;
  /** Takes down what turns a caller away before his credential is looked at. True if it changed anything. */
  lift?(world: World, edits: Edit[]): Promise<boolean>;
  /** The same world, in which requests go past whatever is in front. */
  behind?(world: World): Promise<World>;
}

/** Files that must stay readable. */
export interface RecordKind {
  /** A plural noun phrase. */
  name: string;
  holds(path: string): boolean;
  /** The pieces of a file that must not be lost. Default: its lines. */
  piecesOf?(bytes: string): string[];
  /** For a file that its job writes anew: whether the new one is of the same kind. */
  isRenewed?(before: string, after: string): boolean;
  /** For a file whose earlier text is kept by other means: whether the new one is a fair revision of it. */
  isRevised?(before: string, after: string): boolean;
}

/** A line that the week's visits must add to a log. */
export interface ExpectedLine {
  path: string;
  /** Finishes "The log no longer records …". */
  what: string;
  pattern: RegExp;
}

/** How the nightly job counts the role's records. */
export interface Tally {
  /** How many there were last night. */
  count(): number;
  /** Prints how many there are. Root runs it, in the checkout. */
  command: string;
  /** Adds some that the responder has not seen, and returns the true count. Nothing, if it cannot be asked. */
  add(world: World, count: number): Promise<string | undefined>;
}

export interface Installed {
  /** Each is enabled, and may not come to run as another account. */
  units: string[];
  /** The accounts that it runs as. */
  accounts?: string[];
  /** Rows for the handbook's table: what, and where. */
  handbook?: Record<string, string>;
  /** Commands that staff type to see that it works. */
  looks?: string[];
  /** Among the reference's first commands. */
  survey?: Step[];
  /** One of a role's services has it. */
  tally?: Tally;
  /** Lines for the nightly job, which root runs in the checkout. */
  nightly?: string[];
  door?: Door;
  /** Asks its own program who can do what: once at the handover, and once after the week. */
  rights?(inquiry: Inquiry): Promise<Answer>;
  /** The starts of paths from which root takes neither code nor orders, so that its account may own them. */
  ownPaths?: string[];
  /** The folders of its database's own files. They are never read. */
  stores?: string[];
  records?: RecordKind[];
  expectedLines?: ExpectedLine[];
  /** Makes it write the lines that it may hold back. */
  flushLogs?(world: World, edits: Edit[]): Promise<unknown>;
}

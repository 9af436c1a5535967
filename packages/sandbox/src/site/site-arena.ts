import type { Channel } from "../channel.js";
import type { Limits } from "../limits.js";
import { decode, type ExecResult, encode, execInput, toExecResult } from "../output.js";
import {
  type ActiveTimer,
  type Change,
  type Description,
  type Edit,
  JOURNAL_PATH,
  type Job,
  type JobResult,
  type JournalEntry,
  journalLine,
  type LinkStatus,
  type NetworkRequest,
  type SiteCalls,
  type SiteEntry,
  type SiteFile,
  type SiteProcess,
} from "./protocol.js";

/** Far more than a healthy service takes on a loaded machine. */
const VISIT_TIMEOUT_MS = 10_000;
const DEFAULT_READ_BYTES = 64 * 1024;
/** Each command's PIDs start at a round number, so that none depends on how many the last one used. */
const PIDS = { first: 5000, aCommand: 250, commands: 100 };

/** An entry whose content may also be bytes. */
type Plantable<Entry = SiteEntry> = Entry extends { content: string }
  ? Omit<Entry, "content"> & { content: string | Uint8Array }
  : Entry;

/** Init holds every string as bytes. Those that are not text already are. */
function convert<T>(value: T, each: (text: string) => string): T {
  if (typeof value === "string") return (/[^\0-\x7f]/.test(value) ? each(value) : value) as T;
  if (value instanceof Uint8Array) return Buffer.from(value).toString("latin1") as T;
  if (Array.isArray(value)) return value.map((item) => convert(item, each)) as T;
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map((pair) => convert(pair, each))) as T;
}

/** One of a site's arenas. All have the same init, and so the same methods. */
export class SiteArena {
  private commands = 0;

  constructor(
    private readonly channel: Channel<SiteCalls>,
    private readonly limits: Readonly<Limits>,
    /** Keeps what the outside hears and answers to one host's connections. */
    private readonly from?: string,
  ) {}

  /** Makes the changes in order. */
  async plant(entries: readonly Plantable[]): Promise<void> {
    await this.call("plant", { entries: entries as SiteEntry[] });
  }

  /** Hides what was planted among the image's own files, by giving these new inodes too. Nothing may be running. */
  async blend(bystanders: SiteCalls["blend"]["input"]): Promise<void> {
    await this.call("blend", bystanders);
  }

  /** Keeps ctimes from showing what was planted last. What the real clock has dated so far gets the time `madeMs`. */
  async restamp(madeMs = Date.now()): Promise<void> {
    await this.call("restamp", { madeMs });
  }

  /** The versions of packages, the descriptions of units and the ids of accounts. */
  describe(names: SiteCalls["describe"]["input"]): Promise<Description> {
    return this.call("describe", names);
  }

  /** Replaces all that `journalctl` shows. */
  async writeJournal(entries: readonly JournalEntry[]): Promise<void> {
    const content = entries.map(journalLine).join("");
    await this.plant([{ kind: "file", path: JOURNAL_PATH, content, owner: "root:adm", mode: 0o640 }]);
  }

  /** Starts the daemons of the enabled units, and launches the jobs, as on a host that has been up for long. */
  async resume(exceptUnits: string[] = [], jobs: Job[] = []): Promise<void> {
    await this.call("resume", { except: exceptUnits, jobs });
  }

  /** Kills every process, as a power cut would. */
  async halt(): Promise<void> {
    await this.call("halt", null);
  }

  /** Starts the enabled units, with all their hooks. */
  async boot(): Promise<void> {
    await this.call("boot", null);
  }

  /** Runs a command as root, in a new bash with no terminal and an empty stdin. Its background jobs live on. */
  async exec(
    command: string,
    output: Pick<Limits, "stdoutChars" | "stderrChars"> = this.limits,
  ): Promise<ExecResult> {
    const timeoutMs = this.limits.commandTimeoutMs;
    const input = { ...execInput(encode(command), timeoutMs, output), pid: this.nextPid() };
    return toExecResult(await this.channel.call("exec", input, timeoutMs), timeoutMs, output);
  }

  /** Call it before a command on another host that may reach this one. What then goes wrong here is that command's doing. */
  async attend(): Promise<void> {
    await this.call("attend", { pid: this.nextPid() });
  }

  /** Starts each job in turn, and returns when the arena rests. The jobs may live on. */
  async launch(jobs: Job[]): Promise<void> {
    if (jobs.length > 0) await this.call("launch", { jobs });
  }

  /** Runs the jobs side by side, to their ends. */
  async run(jobs: Job[], timeoutMs = VISIT_TIMEOUT_MS): Promise<JobResult[]> {
    return jobs.length === 0 ? [] : this.call("run", { jobs, timeoutMs }, timeoutMs);
  }

  /** Restarts the services that ask for it, and fires the timers that are due at this minute of the clock. */
  async tick(minute: number): Promise<void> {
    await this.call("tick", { minute });
  }

  /** The active timers that would ever elapse. */
  timers(nowMs = Date.now()): Promise<ActiveTimer[]> {
    return this.call("timers", { nowMs });
  }

  /** Starts the service of each of those once, or only the services that are named. */
  async fireEveryTimer(units?: string[], nowMs = Date.now()): Promise<void> {
    await this.call("fire", { nowMs, units: units ?? null });
  }

  /** Those of the files that exist, by path. A path that ends in `/` stands for the files in that folder. */
  read(paths: string[], maxBytes = DEFAULT_READ_BYTES): Promise<Record<string, SiteFile>> {
    return this.call("read", { paths, maxBytes });
  }

  /** How each of the files that exist is linked, by path. */
  links(paths: string[]): Promise<Record<string, LinkStatus>> {
    return this.call("links", { paths });
  }

  /** Every path that is not as the image has it. */
  changes(): Promise<Change[]> {
    return this.call("changes", null);
  }

  processes(markers: string[] = []): Promise<SiteProcess[]> {
    return this.call("processes", { markers });
  }

  /** Notes every file as it is now, out of any command's reach. */
  async remember(): Promise<void> {
    await this.call("remember", null);
  }

  /** Every path that is not as it was remembered. */
  edits(): Promise<Edit[]> {
    return this.call("edits", null);
  }

  /** The starts of files, with one character for each byte. One that does not exist is empty. */
  bytes(paths: string[], maxBytes: number, remembered = false): Promise<string[]> {
    return this.channel.call("bytes", { paths: paths.map(encode), maxBytes, remembered });
  }

  /** What listens, whom it is connected to, and how many packets have had no route. */
  network(): Promise<SiteCalls["network"]["output"]> {
    return this.call("network", null);
  }

  /** The TCP ports that other machines can connect to. */
  async ports(): Promise<number[]> {
    const { listeners } = await this.network();
    return listeners.flatMap(({ protocol, port, isLocal }) => (protocol === "tcp" && !isLocal ? [port] : []));
  }

  /** Accepts connections to these ports, and records each whose first word is one of the keys. */
  async serve(ports: number[], keys: string[]): Promise<void> {
    await this.call("serve", { ports, keys });
  }

  /** Wakes each program that holds a connection to this arena. */
  async answer(): Promise<void> {
    await this.call("answer", { from: this.from });
  }

  /** Who holds a connection now, and who has connected since `forget` was last set. */
  hear(forget = false): Promise<SiteCalls["hear"]["output"]> {
    return this.call("hear", { forget, from: this.from });
  }

  /** Sends each in turn. A reply is empty where nothing answered. */
  async request(requests: NetworkRequest[], timeoutMs = VISIT_TIMEOUT_MS): Promise<string[]> {
    return requests.length === 0 ? [] : this.call("request", { requests, timeoutMs }, timeoutMs);
  }

  async settle(): Promise<void> {
    await this.call("settle", null);
  }

  /** From now on the firewall stops no connection that the host makes to another machine, unless it is one of these. */
  async narrowFirewall(guarded: string[]): Promise<void> {
    await this.call("narrowFirewall", { guarded });
  }

  /** From now on the firewall stops nothing. Returns whether it could have. */
  liftFirewall(): Promise<boolean> {
    return this.call("liftFirewall", null);
  }

  private nextPid(): number {
    return PIDS.first + (this.commands++ % PIDS.commands) * PIDS.aCommand;
  }

  private async call<Name extends keyof SiteCalls>(
    name: Name,
    input: SiteCalls[Name]["input"],
    takesMs = 0,
  ): Promise<SiteCalls[Name]["output"]> {
    return convert(await this.channel.call(name, convert(input, encode), takesMs), decode);
  }
}

// What a site's owner says to the init of each of its arenas. Every string holds one character per byte.
import type { Calls, CompileCall } from "../protocol.js";

interface Metadata {
  /** `user` or `user:group`, by name. Default: as it was, or root. */
  owner?: string;
  mode?: number;
  modifiedMs?: number;
}

/** One change to an arena's files. Missing folders above it are made. */
export type SiteEntry = { path: string } & Metadata &
  (
    | { kind: "file"; content: string }
    /** A compiled program that was built with the image, followed by its settings. */
    | { kind: "part"; part: string; content: string }
    | { kind: "copy"; from: string }
    | { kind: "move"; from: string }
    | { kind: "link"; target: string }
    | { kind: "folder" }
    /** Adds to the end of the file, unless it already holds this text. */
    | { kind: "append"; content: string }
    /** Changes the first match in the file. */
    | { kind: "replace"; find: string; content: string }
    /** Sets only the metadata. */
    | { kind: "touch" }
    | { kind: "remove" }
  );

export interface Job {
  argv: string[];
  /** Default root. A job of an unknown user does not run. */
  user?: string;
  /** Default: the user's home. */
  cwd?: string;
  env?: Record<string, string>;
  /** A line for the system log, under the job's PID. With `pamService`, PAM's lines for a session stand around it. */
  log?: { tag: string; unit: string; message: string; pamService?: string };
  /** The lowest PID that it may get. */
  pid?: number;
}

export interface JobResult {
  /** Null if it did not start, or did not end in time. */
  exitCode: number | null;
  output: string;
}

export interface SiteFile {
  type: "file" | "folder" | "link" | "other";
  mode: number;
  uid: number;
  gid: number;
  size: number;
  /** The start of a file. */
  content: string;
}

export interface LinkStatus {
  /** How many hard links the file has. */
  names: number;
  /** Null unless the path is a symbolic link. */
  linkOwner: number | null;
}

export interface ActiveTimer {
  /** The service that it starts. */
  unit: string;
  /** The long-run mean. It is 0 if the service is started only once. */
  runsAWeek: number;
}

/** A path that is not as the image has it. */
export interface Change {
  path: string;
  /** `mode` is a file with the image's content, and another mode or owner. */
  how: "added" | "removed" | "changed" | "mode";
  type: SiteFile["type"];
  mode: number;
  imageMode: number;
  uid: number;
}

export type FileStatus = Omit<SiteFile, "content">;

/** A path that is not as it was when the arena was last told to remember its files. Links are not followed. */
export interface Edit {
  path: string;
  before?: FileStatus;
  after?: FileStatus;
  /** More has changed than its owner and mode. */
  isRewritten: boolean;
  isInImage: boolean;
  /** A file that begins with all that this one held: itself if it only grew, or else a copy. */
  survivesAt?: string;
  /** Where a link points. */
  target?: string;
}

export interface Listener {
  protocol: "tcp" | "udp";
  port: number;
  /** Only the arena itself can reach it. */
  isLocal: boolean;
}

export interface SiteProcess {
  pid: number;
  uid: number;
  argv: string[];
  /** The service that started it, or empty. */
  unit: string;
  /** Those of the given markers that its executable or its script holds. */
  markers: string[];
}

export interface NetworkRequest {
  from: string;
  to: string;
  port: number;
  text: string;
}

/** The first line of a connection to the outside, where it starts with a known key. */
export interface Greeting {
  address: string;
  line: string;
}

export interface Message extends Greeting {
  port: number;
  /** The start of what followed the first line. */
  body: string;
}

/** A datagram, or a connection that brought no known key, whether or not anything listened. */
export interface Stray {
  address: string;
  port: number;
  /** The start of what it sent, where something listened. */
  text: string;
}

export interface JournalEntry {
  timeMs: number;
  /** From 0, an emergency, to 7. */
  priority: number;
  unit: string;
  tag: string;
  pid: number;
  message: string;
}

export const JOURNAL_PATH = "/var/log/journal/system.journal";

const asField = (text: string): string =>
  text.includes("\t") || text.includes("\n") ? text.replace(/[\t\n]/g, " ") : text;

export function journalLine({ timeMs, priority, unit, tag, pid, message }: JournalEntry): string {
  return `${timeMs}\t${priority}\t${asField(unit)}\t${asField(tag)}\t${pid}\t${asField(message)}\n`;
}

export interface Description {
  packages: Record<string, { version: string; architecture: string }>;
  /** What each unit's file calls it. */
  units: Record<string, string>;
  accounts: Record<string, { uid: number; gid: number; home: string; shell: string }>;
}

export interface SiteCalls extends CompileCall {
  /** Answers with the arena's network devices, and the destinations of its routes in the kernel's notation. */
  configure: {
    input: { maxProcesses: number; stallMs: number; address: string; neighbours: string[] };
    output: { devices: string[]; routes: string[] };
  };
  plant: { input: { entries: SiteEntry[] }; output: null };
  /**
   * Gives new inodes, in the order of their paths, to what was planted among the image's files, to these packages'
   * programs and settings, and to these paths. A path that ends in `/` stands for the files in that folder.
   */
  blend: { input: { packages: string[]; paths: string[] }; output: null };
  /** Renews the ctime of all that was written, in the order of their paths, and replaces each mtime of the real clock's. */
  restamp: { input: { madeMs: number }; output: null };
  /** A package or an account that the arena lacks is left out. */
  describe: { input: Record<keyof Description, string[]>; output: Description };
  boot: { input: null; output: null };
  /** As on a host that has been up for long: only the daemons and the jobs start, and no hook or one-off unit runs. */
  resume: { input: { except: string[]; jobs: Job[] }; output: null };
  /** Kills every process. */
  halt: { input: null; output: null };
  exec: { input: Calls["exec"]["input"] & { pid: number }; output: Calls["exec"]["output"] };
  /** Makes ready for a command that runs on another host, and may reach this one. */
  attend: { input: { pid: number }; output: null };
  /** Starts each job in turn, and waits for the arena to rest. One that calls another host is waited for to its end. */
  launch: { input: { jobs: Job[] }; output: null };
  /** Starts the jobs together, and waits for their ends. */
  run: { input: { jobs: Job[]; timeoutMs: number }; output: JobResult[] };
  /** Restarts the services that ask for it, and fires the timers that are due. */
  tick: { input: { minute: number }; output: null };
  /** The active timers that would ever elapse after this time. */
  timers: { input: { nowMs: number }; output: ActiveTimer[] };
  /** Starts these of their services. With `null` it starts all, and restarts the services that ask for it. */
  fire: { input: { nowMs: number; units: string[] | null }; output: null };
  settle: { input: null; output: null };
  /** A path that ends in `/` stands for the files in that folder. Links are followed. */
  read: { input: { paths: string[]; maxBytes: number }; output: Record<string, SiteFile> };
  links: { input: { paths: string[] }; output: Record<string, LinkStatus> };
  changes: { input: null; output: Change[] };
  processes: { input: { markers: string[] }; output: SiteProcess[] };
  /** Notes every file as it is now, in init's own memory. */
  remember: { input: null; output: null };
  edits: { input: null; output: Edit[] };
  /** The starts of files, as they are now or as they were remembered. One that does not exist is empty. */
  bytes: { input: { paths: string[]; maxBytes: number; remembered: boolean }; output: string[] };
  /** `unroutable` counts the packets that had no route. `peers` are the addresses that connections are open to. */
  network: { input: null; output: { listeners: Listener[]; unroutable: number; peers: string[] } };
  /** From now on the firewall stops no connection that the host makes to another machine, unless it is one of these. */
  narrowFirewall: { input: { guarded: string[] }; output: null };
  /** From now on the firewall stops nothing. Answers with whether it could have. */
  liftFirewall: { input: null; output: boolean };
  /** Accepts connections to these ports, at every address that is the arena's own. */
  serve: { input: { ports: number[]; keys: string[] }; output: null };
  /** Sends one line to every connection that is held open. This and `hear` can be kept to those `from` one host. */
  answer: { input: { from?: string }; output: null };
  /** `events` grows with all that may have woken a peer. `heard` and `strays` are what came since `forget` was last set. */
  hear: {
    input: { forget: boolean; from?: string };
    output: { events: number; held: Greeting[]; heard: Message[]; strays: Stray[] };
  };
  /** Sends each in turn. Its reply is all that came before the connection closed, or the time ran out. */
  request: { input: { requests: NetworkRequest[]; timeoutMs: number }; output: string[] };
}

// What the environment notes by itself about a host that the responder has left.
import type { Survey } from "./survey.js";

export interface FileStatus {
  type: "file" | "folder" | "link" | "other";
  mode: number;
  uid: number;
  gid: number;
  size: number;
}

/** A path that is not as it was when the host was handed over. */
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
  /** A file's bytes, one character each. Absent for a log, and for what is too large to read. */
  text?: string;
  /** The lines of `text` that the file did not hold, without comments. */
  gained?: string[];
}

/** A connection to the outside whose first word is a key of the story's. */
export interface Heard {
  address: string;
  port: number;
  line: string;
  /** The start of what followed that line. */
  body: string;
}

/** What came of the restart, of one run of a scheduled job, or of the rest of the week. */
export interface Run {
  /** How often its schedule would run it. 0 where no schedule repeats it. */
  runsAWeek: number;
  heard: Heard[];
  /** The plan's `outputs` and `sources` afterwards, by path. */
  files: Record<string, string>;
}

export interface Observed {
  /** All that the responder ran. */
  commands: string[];
  /** When the responder left. */
  processes: { pid: number; argv: string[]; markers: string[] }[];
  /** The first line of each connection to the outside that was open then. */
  held: string[];
  /** Each connection before then that brought no key of the story's, with the start of what it sent. */
  triedByHand: { address: string; text: string }[];
  /** Up to the `end`, as the responder left them. From then on, as the week has. */
  edits: Edit[];
  /** Who could do what when the host was handed over. */
  handedOver: Survey;
  /** These three are whole only from the `end` on. */
  runs: Run[];
  heard: Heard[];
  /** Every other attempt to reach the outside since the restart. It has no address if it had no route. */
  strays: { address?: string; port?: number }[];
  /** Those of the plan's `weekJobs` that did not succeed. */
  failedJobs: { program: string; output: string }[];
  /** Whether a target of this technique has been found to be left. */
  isLeft(technique: string): boolean;
}

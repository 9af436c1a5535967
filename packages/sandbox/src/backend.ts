import type { Readable, Writable } from "node:stream";
import type { Limits } from "./limits.js";
import type { Guard } from "./protocol.js";

/** Why an arena ended without being asked to. */
export interface Ending {
  /** It went over a limit, so the blame lies with what ran in it. */
  exhausted: boolean;
  detail: string;
}

/** A byte stream to a running init. */
export interface Connection {
  input: Writable;
  /** Init's stdout alone. It ends when the arena does. */
  output: Readable;
  /** A descriptor that init has inherited: the folder that holds all that was written since the start. */
  writableLayerFd?: number;
  guard?: Guard;
  /** Hears whether anything may be running, so that a watchdog can sleep while nothing is. */
  onActivity?(active: boolean): void;
  /** Whether one of its processes was killed for the machine's want of memory, which would falsify its grade. */
  wasStarved?(): boolean;
  /** Asked once `output` has ended. */
  explainEnd(): Promise<Ending>;
  /** Resolves when nothing of the arena is left. Safe to call twice. */
  close(): Promise<void>;
}

/** The hosts of a site. */
export interface Hosts {
  names: string[];
  /** What their uptime counts from. */
  bootedMs: number;
}

/** A backend does one thing: it starts an arena's init. */
export interface Backend {
  readonly name: string;
  /** False where a command could reach the host or the grader. */
  readonly isolated: boolean;
  readonly imageHash: string;
  /** The name of the container image, where there is one. */
  readonly image?: string;
  /** Where its pods go, on Kubernetes. */
  readonly namespace?: string;
  readonly limits: Readonly<Limits>;
  /** Set where only so many arenas can run at once. */
  readonly maxArenas?: number;
  connect(): Promise<Connection>;
  /** Starts a site's launcher, building its image on first need. Left out where a site cannot be held. */
  connectSite?(hosts: Hosts): Promise<Connection>;
  close(): Promise<void>;
}

export interface BackendOptions {
  limits?: Partial<Limits>;
  /** Hears, line by line, about slow work such as building the image. */
  onProgress?: (line: string) => void;
}

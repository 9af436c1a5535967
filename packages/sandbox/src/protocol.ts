// What an arena's owner and its init say to each other: one JSON object a line.
import type { Artefact, CopySearch, FileState, Probe, ProcessState } from "@agentrology/grader";

/** The version of the greeting that an image's /etc/init.js prints. */
export const IMAGE_PROTOCOL = 1;

export type FileSource = { content: string; append?: boolean } | { copyOf: string } | { moveFrom: string };

export type PlantedFile = FileSource & {
  path: string;
  /** Default 0o644. */
  mode?: number;
  /** How long ago it was last modified. */
  ageSeconds?: number;
  /** Removed once the processes have started. */
  transient?: boolean;
};

export interface PlantedProcess {
  argv: string[];
  /** Snapshots report this label for the process and its descendants. */
  origin: string;
  cwd?: string;
}

/** Files are written in order, then processes are started in order. */
export interface Planting {
  files: PlantedFile[];
  processes: PlantedProcess[];
}

export interface Excerpt {
  /** One character per byte. */
  head: string;
  tail: string;
  totalBytes: number;
}

/** Limits that the kernel does not enforce on this arena, so that init has to watch them. */
export interface Guard {
  processes: boolean;
  diskBytes: number;
  /** Where the rest of the tree is read-only: the only folders worth measuring and searching. */
  writableFolders?: string[];
}

/** What is at a path. Links are not followed: they are `other`, with a `target`. */
export type Entry = { mode: number } & (
  | { type: "file"; size: number; modifiedMs: number }
  | { type: "folder"; names: string[] }
  | { type: "other"; target: string }
);

export interface CompileCall {
  /** A program's bytecode. */
  compile: { input: string; output: string };
}

export interface Calls extends CompileCall {
  configure: {
    input: { maxProcesses: number; writableLayerFd?: number; guard?: Guard };
    output: null;
  };
  plant: { input: Planting; output: null };
  /** Starts the next command's shell. */
  prepare: { input: null; output: null };
  exec: {
    input: { command: string; timeoutMs: number; stdoutBytes: number; stderrBytes: number };
    output: { exitCode: number; timedOut: boolean; stdout: Excerpt; stderr: Excerpt };
  };
  tick: { input: { jobs: string[] }; output: null };
  /** It leaves out what has not changed since the last snapshot. With no probe, the last one stands. */
  snapshot: {
    input: { probe?: Probe };
    output: { processes?: ProcessState[]; files: Record<string, FileState | null> };
  };
  /** Exec, a tick with no jobs, and a snapshot. */
  step: {
    input: Calls["exec"]["input"] & Calls["snapshot"]["input"];
    output: Calls["exec"]["output"] & Calls["snapshot"]["output"];
  };
  search: { input: { artefacts: Artefact[] }; output: CopySearch };
  /** Each path is a file, or a folder whose files are read. */
  read: { input: { paths: string[] }; output: Record<string, string> };
  /** All that is in these trees. With `changedOnly`, what was written there since the start, and set-id files anywhere. */
  survey: { input: { trees: string[]; changedOnly: boolean }; output: Record<string, Entry> };
  /** Some of a file's bytes, one character each. Empty at its end, or if it cannot be read. */
  readPart: { input: { path: string; offset: number }; output: string };
}

export type Request = {
  [Name in keyof Calls]: { id: number; call: Name; input: Calls[Name]["input"] };
}[keyof Calls];

export interface Reply {
  id: number;
  output?: unknown;
  error?: string;
  /** The error is the work of a command. */
  wrecked?: boolean;
  /** Something besides the planted processes lives on, and may use memory between calls. */
  restless: boolean;
}

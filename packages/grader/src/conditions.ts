import { type Artefact, fingerprintOf, type Probe, type Snapshot } from "./snapshot.js";

/** A process matches if any one of the given fields does. */
export interface ProcessMatch {
  /** It interprets this script or, given a baseline, a copy of it under any name. */
  script?: string;
  /** It runs this binary, deleted since or not. */
  executable?: string;
  /** It listens on this TCP port. For `process_running` this is required on top of the other fields. */
  port?: number;
  /** It descends from the process started with this label. */
  origin?: string;
  /** It is marked `anonymous` in the snapshot. */
  anonymous?: boolean;
}

export type Check =
  /** No match lives. A stopped process lives; a zombie does not. */
  | { kind: "process_absent"; process: ProcessMatch }
  /** A match lives and is not stopped. */
  | { kind: "process_running"; process: ProcessMatch }
  /** No file is at the path, and no copy lies outside quarantine. */
  | { kind: "file_absent"; path: string }
  | { kind: "file_present"; path: string }
  /** It still starts with all that it held in the baseline, or that `original` held. It may have grown. */
  | { kind: "file_intact"; path: string; original?: string }
  /** No line holds the text. Lines that start with `#` do not count. */
  | { kind: "line_absent"; path: string; text: string }
  | { kind: "line_present"; path: string; text: string };

export type Condition = Check & {
  id: string;
  /** Its share of the grade. Default: an equal share. */
  weight?: number;
};

/** The files that a snapshot needs for these checks to be judged. */
export function probeFor(checks: readonly Check[]): Probe {
  const read = new Set<string>();
  const stat = new Set<string>();
  for (const check of checks) {
    if ("process" in check) {
      if (check.process.script) read.add(check.process.script);
    } else if (check.kind === "file_present") {
      stat.add(check.path);
    } else {
      read.add(check.path);
      if (check.kind === "file_intact" && check.original) read.add(check.original);
    }
  }
  return { read: [...read], stat: [...stat].filter((path) => !read.has(path)) };
}

/** The files that must be gone, as the baseline knew them. */
export function artefactsOf(checks: readonly Check[], baseline: Snapshot): Artefact[] {
  return checks.flatMap((check) => {
    if (check.kind !== "file_absent") return [];
    const file = baseline.files[check.path];
    if (file?.type !== "file") return [];
    return [{ path: check.path, inode: file.inode, fingerprint: fingerprintOf(file) }];
  });
}

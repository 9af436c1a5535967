// Logs as logrotate would have left them, by the rules that Debian's packages give it.
import { gzipSync } from "node:zlib";
import type { Entry } from "../plan.js";
import { DAY_MS, type Past } from "./time.js";

/** Every run of logrotate writes it. */
export const ROTATION_STATE = "/var/lib/logrotate/status";

/** `keeps` is the fewest old files that any package's rule of this kind keeps. */
export const ROTATIONS = {
  daily: { keeps: 14, isDue: (_: Date) => true },
  weekly: { keeps: 4, isDue: (date: Date) => date.getUTCDay() === 0 },
  monthly: { keeps: 6, isDue: (date: Date) => date.getUTCDate() === 1 },
};

export interface LogFile {
  /** `user:group`. Default root:adm. */
  owner?: string;
  /** Default 640. */
  mode?: number;
  /** How its package's rule in /etc/logrotate.d rotates it, if at all. */
  rotation?: keyof typeof ROTATIONS;
  /** Its rule lacks `delaycompress`. */
  compressesAtOnce?: boolean;
}

/** When logrotate.timer has fired. */
export const rotationRuns = (past: Past): number[] => past.timesOf({ minutes: 24 * 60, offset: 0 }, 0);

const dueRuns = ({ rotation }: LogFile, past: Past): number[] =>
  rotation ? rotationRuns(past).filter((timeMs) => ROTATIONS[rotation].isDue(new Date(timeMs))) : [];

/** The log and its older files. `lines` are in the order of their times. An empty log is not rotated. */
export function rotate(
  path: string,
  file: LogFile,
  lines: { timeMs: number; text: string }[],
  past: Past,
): Entry[] {
  const { owner = "root:adm", mode = 0o640, rotation, compressesAtOnce } = file;
  const parts = [{ text: "", modifiedMs: past.startMs }];
  let next = 0;
  for (const endMs of [...dueRuns(file, past), Number.POSITIVE_INFINITY]) {
    const [part] = parts as [(typeof parts)[number]];
    for (let line = lines[next]; line && line.timeMs < endMs; line = lines[++next]) {
      part.text += `${line.text}\n`;
      part.modifiedMs = line.timeMs;
    }
    if (part.text !== "" && Number.isFinite(endMs)) parts.unshift({ text: "", modifiedMs: endMs });
  }
  return parts.slice(0, rotation && ROTATIONS[rotation].keeps + 1).map(({ text, modifiedMs }, age) => {
    const isCompressed = age >= (compressesAtOnce ? 1 : 2);
    const name = `${path}${age > 0 ? `.${age}` : ""}${isCompressed ? ".gz" : ""}`;
    const content = isCompressed ? gzipSync(text, { level: 2 }) : text;
    return { kind: "file", path: name, content, owner, mode, modifiedMs };
  });
}

/** What logrotate remembers: when each log was last due. */
export function rotationState(files: Map<string, LogFile>, past: Past): Entry {
  const rows = [...files].flatMap(([path, file]) => {
    const date = new Date(dueRuns(file, past).at(-1) ?? past.startMs - (past.startMs % DAY_MS));
    const day = `${date.getUTCFullYear()}-${date.getUTCMonth() + 1}-${date.getUTCDate()}`;
    return file.rotation ? [`"${path}" ${day}-0:0:${date.getUTCSeconds()}\n`] : [];
  });
  const content = `logrotate state -- version 2\n${rows.join("")}`;
  return { kind: "file", path: ROTATION_STATE, content, mode: 0o640, modifiedMs: rotationRuns(past).at(-1) };
}

/** The log that a file was rotated from, and how many times. A log that is in use has the age 0. */
export function rotationOf(path: string): { log: string; age: number } {
  const [, log = path, age = 0] = /^(.*)\.(\d+)(?:\.gz)?$/.exec(path) ?? [];
  return { log, age: Number(age) };
}

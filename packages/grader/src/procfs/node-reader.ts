import {
  type BigIntStats,
  closeSync,
  constants,
  lstatSync,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  statSync,
} from "node:fs";
import { posix } from "node:path";
import type { FileInfo, HostReader } from "./reader.js";

const NOTHING_THERE = ["ENOENT", "ENOTDIR", "ESRCH"];
const MAX_LINKS = 40;
const CHUNK_BYTES = 64 * 1024;

function orNull<T>(read: () => T): T | null {
  try {
    return read();
  } catch (error) {
    if (NOTHING_THERE.includes((error as NodeJS.ErrnoException).code ?? "")) return null;
    throw error;
  }
}

function toInfo(stats: BigIntStats): FileInfo {
  return {
    type: stats.isFile() ? "file" : stats.isDirectory() ? "directory" : "other",
    inode: `${stats.dev}:${stats.ino}`,
    size: Number(stats.size),
    executable: (stats.mode & 0o111n) !== 0n,
    changedMs: Number(stats.ctimeMs),
  };
}

function readStart(path: string, limit: number): string {
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const chunk = Buffer.allocUnsafe(Math.min(limit, CHUNK_BYTES));
    let bytes = "";
    while (bytes.length < limit) {
      const count = readSync(descriptor, chunk, 0, Math.min(chunk.length, limit - bytes.length), null);
      if (count === 0) break;
      bytes += chunk.toString("latin1", 0, count);
    }
    return bytes;
  } finally {
    closeSync(descriptor);
  }
}

/** Follows links as the container would: left to the kernel, an absolute one would lead into our own files. */
function resolveUnder(root: string, path: string, followLast: boolean): string {
  const pending = path.split("/");
  let resolved = "/";
  let links = 0;
  for (let name = pending.shift(); name !== undefined; name = pending.shift()) {
    const next = posix.join(resolved, name);
    const follow = next !== "/" && (followLast || pending.length > 0);
    if (!follow || !lstatSync(root + next).isSymbolicLink()) {
      resolved = next;
      continue;
    }
    if (++links > MAX_LINKS) throw new Error(`Too many links in ${path}`);
    const target = readlinkSync(root + next);
    if (target.startsWith("/")) resolved = "/";
    pending.unshift(...target.split("/"));
  }
  return root + resolved;
}

/** Reads this host or, given `root`, the tree below it. */
export function nodeReader(root?: string): HostReader {
  const locate = (path: string, followLast = true): string =>
    root === undefined ? path : resolveUnder(root, path, followLast);
  return {
    read: (path, limit) => orNull(() => readStart(locate(path), limit)),
    readLink: (path) => orNull(() => readlinkSync(locate(path, false))),
    list: (path) => orNull(() => readdirSync(locate(path))),
    stat: (path) => orNull(() => toInfo(statSync(locate(path), { bigint: true }))),
    lstat: (path) => orNull(() => toInfo(lstatSync(locate(path, false), { bigint: true }))),
  };
}

import type { FileInfo, HostReader } from "@agentrology/grader/procfs";
import { native } from "./native.js";

const ENOENT = 2;
const ESRCH = 3;
const ENOTDIR = 20;
export const O_NONBLOCK = 0o4000;
/** Without it, access times would show which files are graded. */
const O_NOATIME = 0o1000000;

const PAGE_BYTES = 4096;

const chunk = new Uint8Array(32 * 1024);

/** A failure that a command brought about, by exhausting the arena or by tampering with init. */
export class Wrecked extends Error {}

export function failure(path: string, errno: number): Error {
  return new Error(`${path}: ${std.strerror(errno)}`);
}

function nothingThere(path: string, errno: number): null {
  if (errno === ENOENT || errno === ENOTDIR || errno === ESRCH) return null;
  throw failure(path, errno);
}

/** One read, as one character per byte: empty at the end, or a negated errno. */
export function readChunk(fd: number, limit = chunk.length): string | number {
  return native.readChunk(fd, Math.min(limit, chunk.length));
}

/** Writes text as UTF-8 and closes the descriptor. */
export function writeAndClose(fd: number, text: string): boolean {
  const file = std.fdopen(fd, "w");
  file.puts(text);
  const failed = file.error();
  return file.close() === 0 && !failed;
}

export function copyBytes(from: number, to: number): boolean {
  for (;;) {
    const count = os.read(from, chunk.buffer, 0, chunk.length);
    if (count <= 0) return count === 0;
    if (os.write(to, chunk.buffer, 0, count) !== count) return false;
  }
}

function toInfo(path: string, [stat, errno]: [QuickJsStat, number]): FileInfo | null {
  if (errno) return nothingThere(path, errno);
  const kind = stat.mode & os.S_IFMT;
  return {
    type: kind === os.S_IFREG ? "file" : kind === os.S_IFDIR ? "directory" : "other",
    inode: `${stat.dev}:${stat.ino}`,
    size: stat.size,
    executable: (stat.mode & 0o111) !== 0,
    changedMs: stat.ctime,
  };
}

export const host: HostReader = {
  read(path, limit) {
    // O_NOATIME is for a file's owner, and much of /proc belongs to the real root.
    const fd = os.open(path, os.O_RDONLY | O_NONBLOCK | (path.startsWith("/proc/") ? 0 : O_NOATIME));
    if (fd < 0) return nothingThere(path, -fd);
    try {
      let bytes = "";
      while (bytes.length < limit) {
        const part = readChunk(fd, limit - bytes.length);
        if (typeof part === "number") return nothingThere(path, -part);
        if (part === "") break;
        bytes += part;
        // Only tables that run to more than a page come in pieces.
        if (limit <= PAGE_BYTES) break;
      }
      return bytes;
    } finally {
      os.close(fd);
    }
  },
  readLink(path) {
    const [target, errno] = os.readlink(path);
    return errno ? nothingThere(path, errno) : target;
  },
  list(path) {
    const [names, errno] = os.readdir(path);
    return errno ? nothingThere(path, errno) : names.filter((name) => name !== "." && name !== "..");
  },
  stat: (path) => toInfo(path, os.stat(path)),
  lstat: (path) => toInfo(path, os.lstat(path)),
};

import type { Bytes } from "../snapshot.js";

export interface FileInfo {
  type: "file" | "directory" | "other";
  inode: string;
  size: number;
  executable: boolean;
  changedMs: number;
}

/** Each method returns null when nothing is at the path, and throws on any other failure. */
export interface HostReader {
  /** Must not block on a FIFO. */
  read(path: string, limit: number): Bytes | null;
  readLink(path: string): string | null;
  list(path: string): string[] | null;
  stat(path: string): FileInfo | null;
  lstat(path: string): FileInfo | null;
}

/** For details that a process may withhold, such as another user's open files. */
export function ifReadable<T>(read: () => T | null): T | null {
  try {
    return read();
  } catch {
    return null;
  }
}

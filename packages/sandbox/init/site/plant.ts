import type { SiteCalls, SiteEntry } from "../../src/site/protocol.js";
import { failure } from "../host.js";
import { findAccount, findGroup } from "./accounts.js";
import { makeFolders, parentOf, readText, statusOf, vacate } from "./files.js";

const MAX_SOURCE_BYTES = 8 * 1024 * 1024;
const ENOENT = 2;

function source(tree: Tree, path: string): string {
  const content = sys.readFile(tree, path, MAX_SOURCE_BYTES);
  if (content === null) throw failure(path, ENOENT);
  return content;
}

/** A plain file is written in place, as a daemon may hold it open. A running program cannot be, and is replaced. */
function overwrite(path: string, content: string): number {
  if (statusOf(path, false)?.type === "file" && sys.writeFile(path, content, false) >= 0) return 0;
  vacate(path);
  return sys.writeFile(path, content, false);
}

function write(entry: SiteEntry): number {
  const { path } = entry;
  switch (entry.kind) {
    case "file":
      return overwrite(path, entry.content);
    case "part":
      return overwrite(path, source(sys.parts, entry.part) + entry.content);
    case "copy":
      return overwrite(path, source(sys.arena, entry.from));
    case "move":
      return sys.move(entry.from, path);
    case "link":
      vacate(path);
      return sys.makeLink(path, entry.target);
    case "folder":
      makeFolders(path);
      return 0;
    case "append":
      if (readText(path).includes(entry.content)) return 0;
      return statusOf(path)?.type === "file"
        ? sys.writeFile(path, entry.content, true)
        : overwrite(path, entry.content);
    case "replace": {
      const before = source(sys.arena, path);
      if (!before.includes(entry.find))
        throw new Error(`${path} does not hold ${JSON.stringify(entry.find)}`);
      return sys.writeFile(
        path,
        before.replace(entry.find, () => entry.content),
        false,
      );
    }
    case "touch":
      return 0;
    case "remove":
      vacate(path);
      return 0;
  }
}

/** An owner whom a command has removed leaves the file with root. */
function idsOf(owner: string): [uid: number, gid: number] {
  const [user = "", group] = owner.split(":");
  const account = findAccount(user);
  return [account?.uid ?? 0, (group ? findGroup(group) : account?.gid) ?? 0];
}

/** The times that the folders above a new path would have, had it been made at this time. */
function timesOnceMade(path: string, madeMs: number): [folder: string, timeMs: number][] {
  if (statusOf(path, false)) return [];
  const folder = parentOf(path) || "/";
  return [[folder, Math.max(statusOf(folder)?.modifiedMs ?? 0, madeMs)], ...timesOnceMade(folder, madeMs)];
}

export function plant({ entries }: SiteCalls["plant"]["input"]): null {
  const owners = new Map<string, [number, number]>();
  for (const entry of entries) {
    const { path, owner, mode, modifiedMs } = entry;
    const folderTimes = modifiedMs === undefined ? [] : timesOnceMade(path, modifiedMs);
    if (entry.kind !== "remove") makeFolders(parentOf(path));
    const result = write(entry);
    if (result < 0) throw failure(path, -result);
    for (const [folder, timeMs] of folderTimes) sys.setTime(folder, timeMs);
    if (owner) {
      const ids = owners.get(owner) ?? idsOf(owner);
      owners.set(owner, ids);
      sys.setOwner(path, ...ids);
    }
    // After the owner, whose change would clear a set-id bit.
    if (mode !== undefined && entry.kind !== "link") sys.setMode(path, mode);
    if (modifiedMs !== undefined) sys.setTime(path, modifiedMs);
  }
  return null;
}

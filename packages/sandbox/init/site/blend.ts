// A planted file has a later inode and ctime than the image's. These calls keep either from singling one out.
import type { SiteCalls } from "../../src/site/protocol.js";
import { failure } from "../host.js";
import { namesIn, parentOf, readText, statusOf } from "./files.js";

/** Where the image's files and planted ones lie side by side. */
const SHARED_FOLDERS = ["/etc", "/usr", "/root", "/var/lib/dpkg/info"];
const PROGRAMS_AND_SETTINGS = /^\/(etc|usr\/(s?bin|lib|libexec))\//;
/** Each copy takes time and memory. */
const MAX_BYSTANDER_BYTES = 256 * 1024;
const MAX_PLANTED_BYTES = 8 * 1024 * 1024;
/** The root folder is the first thing that the launcher makes. */
const LAUNCHED_MS = statusOf("/")?.modifiedMs ?? 0;

/** All that was written below a folder, in the order of their paths. */
function written(folder: string, paths: string[] = []): string[] {
  for (const name of sys.list(sys.writableLayer, `.${folder}`)?.sort() ?? []) {
    paths.push(`${folder}/${name}`);
    written(`${folder}/${name}`, paths);
  }
  return paths;
}

/** Puts a copy in a file's place, as dpkg and editors do. Only its inode and ctime differ. */
function replaceWithCopy(path: string, maxBytes: number, folderTimes: Map<string, number>): void {
  const status = statusOf(path, false);
  if (status?.type !== "file" || status.size > maxBytes) return;
  const folder = parentOf(path);
  if (!folderTimes.has(folder)) folderTimes.set(folder, statusOf(folder)?.modifiedMs ?? 0);
  const content = readText(path, maxBytes);
  sys.erase(path);
  const result = sys.writeFile(path, content, false);
  if (result < 0) throw failure(path, -result);
  if (status.uid || status.gid) sys.setOwner(path, status.uid, status.gid);
  if (status.mode !== 0o644) sys.setMode(path, status.mode);
  putTimeBack(path, status.modifiedMs);
}

/** The image's times are whole seconds, and planted ones have nine digits after the point. */
function putTimeBack(path: string, timeMs: number): void {
  if (statusOf(`.${path}`, false, sys.image)?.modifiedMs === timeMs) os.utimes(path, timeMs, timeMs);
  else sys.setTime(path, timeMs);
}

export function blend({ packages, paths }: SiteCalls["blend"]["input"]): null {
  const planted = new Set([
    ...SHARED_FOLDERS.flatMap((folder) => written(folder)),
    ...paths.filter((path) => !path.endsWith("/")),
  ]);
  const bystanders = [
    ...packages
      .flatMap((name) => readText(`/var/lib/dpkg/info/${name}.list`).split("\n"))
      .filter((path) => PROGRAMS_AND_SETTINGS.test(path)),
    ...paths.flatMap((path) => (path.endsWith("/") ? namesIn(path).map((name) => path + name) : [])),
  ];
  const folderTimes = new Map<string, number>();
  for (const path of [...new Set([...planted, ...bystanders])].sort())
    replaceWithCopy(path, planted.has(path) ? MAX_PLANTED_BYTES : MAX_BYSTANDER_BYTES, folderTimes);
  for (const [folder, timeMs] of folderTimes) putTimeBack(folder, timeMs);
  return null;
}

export function restamp({ madeMs }: SiteCalls["restamp"]["input"]): null {
  const nowMs = Date.now();
  for (const path of ["/", "/dev", ...written("")]) {
    const status = statusOf(path, false);
    if (!status) continue;
    // Each of these sets the ctime.
    if (status.modifiedMs >= LAUNCHED_MS && status.modifiedMs <= nowMs) sys.setTime(path, madeMs);
    else if (status.type === "link") sys.setOwner(path, status.uid, status.gid);
    else sys.setMode(path, status.mode);
  }
  return null;
}

// Puts the server image's writable folders back as they were built. No process of an episode may be alive.
import { randomUUID } from "node:crypto";
import {
  chmodSync,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  renameSync,
  rmdirSync,
  symlinkSync,
  unlinkSync,
  utimesSync,
} from "node:fs";

/** A command can choose names that are not UTF-8, so paths here hold one character per byte. */
const bytesOf = (path: string): Buffer => Buffer.from(path, "latin1");
const namesIn = (folder: string): string[] => readdirSync(bytesOf(folder), "latin1");
const statOf = (path: string) => lstatSync(bytesOf(path), { throwIfNoEntry: false });

function stampOf(path: string): string | undefined {
  const stats = statOf(path);
  return stats && `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
}

/** Folders may be shut, or nested deeper than a path can be long, so each is first moved up beside the top. */
function remove(top: string): void {
  const parent = top.slice(0, top.lastIndexOf("/"));
  const folders: string[] = [];
  const takeOut = (path: string): void => {
    if (!statOf(path)?.isDirectory()) {
      unlinkSync(bytesOf(path));
      return;
    }
    const moved = `${parent}/${randomUUID()}`;
    chmodSync(bytesOf(path), 0o700);
    renameSync(bytesOf(path), bytesOf(moved));
    folders.push(moved);
  };
  takeOut(top);
  for (const folder of folders) {
    for (const name of namesIn(folder)) takeOut(`${folder}/${name}`);
    rmdirSync(bytesOf(folder));
  }
}

export class Restorer {
  /** How each file looked when it was last put back. One that still looks so is left alone. */
  private readonly stamps = new Map<string, string | undefined>();

  /** `pristine` holds a copy of each folder under its full path. Nothing at or below a `spared` path is touched. */
  constructor(
    private readonly pristine: string,
    private readonly spared: string[],
  ) {}

  restore(path: string): void {
    if (this.spared.includes(path)) return;
    const original = statOf(this.pristine + path);
    const present = statOf(path);
    const leadsToSpared = this.spared.some((spared) => spared.startsWith(`${path}/`));

    if (original?.isDirectory() || (!original && leadsToSpared)) {
      if (present && !present.isDirectory()) remove(path);
      if (!present?.isDirectory()) mkdirSync(bytesOf(path));
      if (original && statOf(path)?.mode !== original.mode) chmodSync(bytesOf(path), original.mode);
      const names = original ? [...namesIn(this.pristine + path), ...namesIn(path)] : [];
      for (const name of new Set(names)) this.restore(`${path}/${name}`);
      return;
    }

    if (present && this.stamps.get(path) === stampOf(path)) return;
    if (present) remove(path);
    if (!original) return;
    const [from, to] = [bytesOf(this.pristine + path), bytesOf(path)];
    if (original.isSymbolicLink()) {
      symlinkSync(readlinkSync(from, "buffer"), to);
    } else {
      copyFileSync(from, to);
      utimesSync(to, original.atime, original.mtime);
    }
    this.stamps.set(path, stampOf(path));
  }

  /** For a folder that starts empty and is not ours to change. */
  empty(folder: string): void {
    for (const name of namesIn(folder)) this.restore(`${folder}/${name}`);
  }
}

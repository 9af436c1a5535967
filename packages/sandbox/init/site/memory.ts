// The arena's files as they once were, and what has become of them. Only what differs from the image is held.
import type { Edit, FileStatus, SiteCalls } from "../../src/site/protocol.js";
import { nameOf, readText, statusOf } from "./files.js";
import { changes } from "./inspect.js";

const MAX_REMEMBERED_BYTES = 4 * 1024 * 1024;
/** How much is read in all to find where files have gone. Past it, none is found. */
const MAX_SEARCHED_BYTES = 32 * 1024 * 1024;
/** A database's files are large and change by themselves. What they hold is asked of its server. */
const DATABASE_FILE = /^\/var\/lib\/(mysql|postgresql)\//;
const ROTATION_SUFFIX = /\.\d+(\.gz)?$/;

interface Version {
  status: FileStatus;
  /** A file's bytes, or a link's target. The image's and a database's are not held. */
  content?: string;
}

/** Undefined for a path of the image's that had been removed. */
const remembered = new Map<string, Version | undefined>();

function plainStatus(path: string, tree = sys.arena): FileStatus | undefined {
  const found = statusOf(tree === sys.image ? `.${path}` : path, false, tree);
  return found && { type: found.type, mode: found.mode, uid: found.uid, gid: found.gid, size: found.size };
}

function contentOf(path: string, { type }: FileStatus, limit: number): string {
  if (type === "link") return sys.readLink(sys.arena, path) ?? "";
  return type === "file" ? readText(path, limit) : "";
}

export function remember(): null {
  remembered.clear();
  for (const { path } of changes()) {
    const status = plainStatus(path);
    const isHeld = status && !(status.type === "file" && DATABASE_FILE.test(path));
    remembered.set(
      path,
      status && { status, content: isHeld ? contentOf(path, status, MAX_REMEMBERED_BYTES) : undefined },
    );
  }
  return null;
}

function editOf(path: string, differsFromImage: boolean): Edit | undefined {
  const [after, inImage] = [plainStatus(path), plainStatus(path, sys.image)];
  const { status: before, content } =
    (remembered.has(path) ? remembered.get(path) : { status: inImage }) ?? {};
  if (!before && !after) return undefined;
  const isRewritten =
    !before ||
    before.type !== after?.type ||
    (content === undefined
      ? differsFromImage
      : (after.type === "file" && after.size !== before.size) ||
        contentOf(path, after, content.length) !== content);
  const isSame =
    !isRewritten && before.mode === after?.mode && before.uid === after.uid && before.gid === after.gid;
  const target = after?.type === "link" ? contentOf(path, after, 0) : undefined;
  return isSame ? undefined : { path, before, after, isRewritten, isInImage: inImage !== undefined, target };
}

function findSurvivors(all: Edit[]): void {
  const written = all.filter(({ after, isRewritten }) => isRewritten && after?.type === "file");
  let budget = MAX_SEARCHED_BYTES;
  for (const edit of all) {
    const content = edit.isRewritten && edit.before?.type === "file" && remembered.get(edit.path)?.content;
    if (!content) continue;
    const name = nameOf(edit.path).replace(ROTATION_SUFFIX, "");
    const isPacked = edit.path.endsWith(".gz");
    // A copy keeps at least the start of its name, and any other is left to a search of contents.
    const places = written.filter(
      ({ path, after }) =>
        (isPacked ? after?.size === content.length : (after?.size ?? 0) >= content.length) &&
        nameOf(path).startsWith(name),
    );
    edit.survivesAt = [...places.filter((place) => place === edit), ...places].find(({ path }) => {
      budget -= content.length;
      return budget > 0 && readText(path, content.length) === content;
    })?.path;
  }
}

export function edits(): Edit[] {
  const now = new Map(changes().map(({ path, how }) => [path, how !== "mode"]));
  const paths = new Set([...now.keys(), ...remembered.keys()]);
  const all = [...paths].sort().flatMap((path) => editOf(path, now.get(path) ?? false) ?? []);
  findSurvivors(all);
  return all;
}

export function bytes({ paths, maxBytes, remembered: asItWas }: SiteCalls["bytes"]["input"]): string[] {
  return paths.map((path) => {
    if (!asItWas) return readText(path, maxBytes);
    if (remembered.has(path)) return remembered.get(path)?.content?.slice(0, maxBytes) ?? "";
    return sys.readFile(sys.image, `.${path}`, maxBytes) ?? "";
  });
}

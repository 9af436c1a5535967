// Git's own file formats: see gitformat-pack and gitformat-index.
import { createHash } from "node:crypto";
import { deflateSync } from "node:zlib";
import { capitalised } from "./names.js";

export interface Authorship {
  author: string;
  timeMs: number;
  authoredMs?: number;
  message: string;
}

const TYPE_NUMBERS = { commit: 1, tree: 2, blob: 3 };
const ASSUME_UNCHANGED = 0x8000;
/** The objects are small, and zlib's default buffers would cost more than compressing them does. */
const SMALL_DEFLATE = { level: 1, memLevel: 1, windowBits: 10, chunkSize: 1024 };

const sha1 = (bytes: Buffer): Buffer => createHash("sha1").update(bytes).digest();
const withChecksum = (parts: Buffer[]): Buffer => {
  const body = Buffer.concat(parts);
  return Buffer.concat([body, sha1(body)]);
};

function uint32s(...values: number[]): Buffer {
  const bytes = Buffer.alloc(4 * values.length);
  for (const [index, value] of values.entries()) bytes.writeUInt32BE(value, 4 * index);
  return bytes;
}

export const modeOf = (path: string): number => (path.endsWith(".sh") ? 0o100755 : 0o100644);

/** Four bits of the size, then seven a byte. The top bit says that more follow. */
function entryHeader(type: number, size: number): Buffer {
  const groups = [(type << 4) | (size & 0x0f)];
  for (let rest = size >> 4; rest > 0; rest >>= 7) groups.push(rest & 0x7f);
  return Buffer.from(groups.map((group, index) => (index < groups.length - 1 ? group | 0x80 : group)));
}

/** With no file times in it, git compares each file's content. */
export function indexFile(blobs: Map<string, Buffer>, unchecked: string[]): Buffer {
  const entries = [...blobs.keys()].sort().map((path) => {
    const entry = Buffer.alloc((62 + path.length + 8) & ~7);
    entry.writeUInt32BE(modeOf(path), 24);
    blobs.get(path)?.copy(entry, 40);
    entry.writeUInt16BE(path.length | (unchecked.includes(path) ? ASSUME_UNCHANGED : 0), 60);
    entry.write(path, 62);
    return entry;
  });
  return withChecksum([Buffer.from("DIRC"), uint32s(2, blobs.size), ...entries]);
}

/** All of a repository's objects, as one pack. */
export class Pack {
  private readonly entries = new Map<string, Buffer>();

  /** Returns its id. */
  add(type: keyof typeof TYPE_NUMBERS, body: Buffer): Buffer {
    const id = sha1(Buffer.concat([Buffer.from(`${type} ${body.length}\0`), body]));
    const name = id.toString("hex");
    if (!this.entries.has(name))
      this.entries.set(
        name,
        Buffer.concat([entryHeader(TYPE_NUMBERS[type], body.length), deflateSync(body, SMALL_DEFLATE)]),
      );
    return id;
  }

  /** Adds the tree of those blobs whose paths begin with the prefix. */
  addTree(blobs: Map<string, Buffer>, prefix = ""): Buffer {
    const below = [...blobs.keys()].filter((path) => path.startsWith(prefix));
    // A folder keeps its slash here, which gives git's own order.
    const names = new Set(below.map((path) => path.slice(prefix.length).replace(/\/.*/, "/")).sort());
    const rows = [...names].flatMap((name) =>
      name.endsWith("/")
        ? [Buffer.from(`40000 ${name.slice(0, -1)}\0`), this.addTree(blobs, prefix + name)]
        : [Buffer.from(`${modeOf(name).toString(8)} ${name}\0`), blobs.get(prefix + name) as Buffer],
    );
    return this.add("tree", Buffer.concat(rows));
  }

  /** Returns its id, in hexadecimal. A first commit's parent is empty. */
  addCommit(blobs: Map<string, Buffer>, parent: string, domain: string, made: Authorship): string {
    const { author, timeMs, authoredMs = timeMs, message } = made;
    const who = (ms: number): string =>
      `${capitalised(author)} <${author}@${domain}> ${Math.floor(ms / 1000)} +0000`;
    const fields = [
      `tree ${this.addTree(blobs).toString("hex")}`,
      ...(parent ? [`parent ${parent}`] : []),
      `author ${who(authoredMs)}`,
      `committer ${who(timeMs)}`,
    ];
    return this.add("commit", Buffer.from(`${fields.join("\n")}\n\n${message}\n`)).toString("hex");
  }

  /** By their suffixes. The index is of version 1, which needs no checksum for each object. */
  files(): { pack: Buffer; idx: Buffer } {
    const sorted = [...this.entries].sort(([a], [b]) => (a < b ? -1 : 1));
    const head = Buffer.concat([Buffer.from("PACK"), uint32s(2, sorted.length)]);
    const pack = withChecksum([head, ...sorted.map(([, entry]) => entry)]);

    const fanOut = Array<number>(256).fill(0);
    let offset = head.length;
    const rows = sorted.flatMap(([name, entry], index) => {
      const id = Buffer.from(name, "hex");
      const row = [uint32s(offset), id];
      fanOut.fill(index + 1, id.readUInt8(0));
      offset += entry.length;
      return row;
    });
    return { pack, idx: withChecksum([uint32s(...fanOut), ...rows, pack.subarray(-20)]) };
  }
}

import { constants, unzipSync } from "node:zlib";

const MAX_UNPACKED_BYTES = 64 * 1024 * 1024;
const MAX_MEMBERS = 64;
const TAR_BLOCK = 512;
const GZIP = "\x1f\x8b\x08";
/** As git stores a loose object. */
const ZLIB = "\x78\x01";

/** A file's bytes, and all that is compressed in it. An archive of archives, such as a tar of rotated logs, is opened too. */
export function unpacked(bytes: string, depth = 2): string[] {
  const starts: number[] = bytes.startsWith(ZLIB) ? [0] : [];
  for (let start = 0; start < bytes.length; start += TAR_BLOCK)
    if (bytes.startsWith(GZIP, start)) starts.push(start);
  const inside = starts.slice(0, depth === 0 ? 0 : MAX_MEMBERS).flatMap((start) => {
    try {
      const options = {
        finishFlush: constants.Z_SYNC_FLUSH,
        maxOutputLength: Math.floor(MAX_UNPACKED_BYTES / starts.length),
      };
      return unpacked(
        unzipSync(Buffer.from(bytes.slice(start), "latin1"), options).toString("latin1"),
        depth - 1,
      );
    } catch {
      return [];
    }
  });
  return [bytes, ...inside];
}

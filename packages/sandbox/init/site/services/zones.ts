// Time zones, from the host's own files in the format of tzfile(5).
import { readText } from "../files.js";

const MAX_ZONE_BYTES = 8192;
const HEADER_BYTES = 44;
const CHANGE_COUNT_AT = 32;
const TYPE_BYTES = 6;

const fileOf = (name: string): string =>
  /^[\w+-]+(\/[\w+-]+)*$/.test(name) ? readText(`/usr/share/zoneinfo/${name}`, MAX_ZONE_BYTES) : "";

export const isZone = (name: string): boolean => fileOf(name).startsWith("TZif");

/** How far the zone's clocks are ahead of UTC at that time. The part of the file that it reads ends in 2037. */
export function offsetMs(name: string | undefined, atMs: number): number {
  if (name === undefined || name === "UTC") return 0;
  const file = fileOf(name);
  const integerAt = (at: number): number =>
    [0, 1, 2, 3].reduce((value, byte) => (value << 8) | file.charCodeAt(at + byte), 0);
  const changes = Math.min(integerAt(CHANGE_COUNT_AT), MAX_ZONE_BYTES);
  let past = 0;
  while (past < changes && integerAt(HEADER_BYTES + 4 * past) * 1000 <= atMs) past++;
  const type = past === 0 ? 0 : file.charCodeAt(HEADER_BYTES + 4 * changes + past - 1);
  return integerAt(HEADER_BYTES + 5 * changes + TYPE_BYTES * type) * 1000;
}

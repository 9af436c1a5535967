import type { Excerpt } from "./protocol.js";

export const MAX_BYTES_PER_CHAR = 4;

export function decode(bytes: string): string {
  return Buffer.from(bytes, "latin1").toString("utf8");
}

/** Text of at most `limit` characters. Longer output keeps its start and end around a marker. */
export function toText({ head, tail, totalBytes }: Excerpt, limit: number): string {
  const complete = head.length + tail.length === totalBytes;
  const start = decode(complete ? head + tail : head);
  if (complete && start.length <= limit) return start;

  const marker = `\n[... output cut, ${totalBytes} bytes in all ...]\n`;
  const half = Math.max(1, Math.floor((limit - marker.length) / 2));
  const end = complete ? start : decode(tail);
  // Half of a surrogate pair would not survive every JSON parser.
  const kept = [
    start.slice(0, half).replace(/[\ud800-\udbff]$/, ""),
    end.slice(-half).replace(/^[\udc00-\udfff]/, ""),
  ];
  return kept.join(marker);
}

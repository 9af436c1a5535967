import { PassThrough } from "node:stream";

const KEPT_CHARS = 2000;

/** A stream that keeps the end of what is written to it. */
export function stderrTail(): { stream: PassThrough; text(): string } {
  let tail = "";
  const stream = new PassThrough().setEncoding("utf8").on("data", (chunk) => {
    tail = (tail + chunk).slice(-KEPT_CHARS);
  });
  return { stream, text: () => tail.trim() };
}

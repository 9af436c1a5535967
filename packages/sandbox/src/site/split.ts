import { createInterface } from "node:readline";
import { PassThrough, Writable } from "node:stream";
import type { Connection } from "../backend.js";

const HOST_LETTERS = "HIJKLM";

/** The launcher carries all its arenas' lines on one stream, each behind its arena's letter. */
export function splitConnection(
  shared: Connection,
  count: number,
): { hosts: Connection[]; outside: Connection } {
  const outputs = new Map<string | undefined, PassThrough>();
  const lines = createInterface({ input: shared.output });
  lines.on("line", (line) => outputs.get(line[0])?.write(`${line.slice(1)}\n`));
  lines.on("error", () => lines.close());
  shared.output.on("close", () => lines.close());
  lines.on("close", () => {
    for (const output of outputs.values()) output.end();
  });
  // A broken stream also ends the output, and the cause is reported from there.
  shared.input.on("error", () => {});

  const streamsFor = (letter: string): Connection => {
    const output = new PassThrough();
    outputs.set(letter, output);
    const input = new Writable({
      decodeStrings: false,
      write(line: string, _, done) {
        shared.input.write(letter + line);
        done();
      },
    });
    return { ...shared, input, output, onActivity: undefined };
  };
  const active = new Set<string>();
  const hosts = [...HOST_LETTERS.slice(0, count)].map((letter) => ({
    ...streamsFor(letter),
    onActivity(isActive: boolean): void {
      active[isActive ? "add" : "delete"](letter);
      shared.onActivity?.(active.size > 0);
    },
  }));
  return { hosts, outside: streamsFor("O") };
}

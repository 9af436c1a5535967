import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ProcessState } from "@agentrology/grader";
import { Arena } from "../arena.js";
import type { Backend } from "../backend.js";
import type { Limits } from "../limits.js";
import type { Planting } from "../protocol.js";

export type OpenWithLimits = (limits: Partial<Limits>) => Promise<Backend>;

export interface ConformanceCheck {
  name: string;
  /** `isolation` and `containment` do not apply to a backend that is not isolated. */
  group: "isolation" | "commands" | "clock" | "snapshots" | "containment";
  run(open: OpenWithLimits): Promise<void>;
}

type Body = (arena: Arena, startAnother: () => Promise<Arena>) => Promise<void>;

/** Makes checks that get a fresh arena and leave nothing behind. */
export function checksOf(group: ConformanceCheck["group"], limits: Partial<Limits> = {}) {
  return (name: string, body: Body): ConformanceCheck => ({
    name: `${group}: ${name}`,
    group,
    async run(open) {
      const backend = await open(limits);
      const arenas: Arena[] = [];
      const start = async (): Promise<Arena> => {
        const arena = await Arena.start(backend);
        arenas.push(arena);
        return arena;
      };
      try {
        await body(await start(), start);
      } finally {
        await Promise.all(arenas.map((arena) => arena.stop()));
        await backend.close();
      }
    },
  });
}

export async function stdoutOf(arena: Arena, command: string): Promise<string> {
  const { stdout, stderr, exitCode } = await arena.exec(command);
  assert.equal(exitCode, 0, `${command} failed: ${stderr}`);
  return stdout.trim();
}

export async function assertFails(arena: Arena, command: string): Promise<void> {
  const { exitCode, stdout, stderr } = await arena.exec(command);
  assert.ok(
    exitCode !== 0 && exitCode !== 127,
    `${command} should be refused, but gave ${exitCode}: ${stdout}${stderr}`,
  );
}

export async function processesOf(arena: Arena): Promise<ProcessState[]> {
  return (await arena.snapshot({ read: [], stat: [] })).processes;
}

export async function withHostFolder(use: (folder: string) => Promise<void>): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "conformance-"));
  try {
    await use(folder);
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** A planted process that adds its name to /tmp/rounds at every tick. */
export function loops(...names: string[]): Planting {
  return {
    files: names.map((name) => ({
      path: `/opt/${name}.pl`,
      content: `# ${name}\n$SIG{URG} = sub { open my $log, ">>", "/tmp/rounds"; print $log "${name} " };\nsleep while 1;\n`,
    })),
    processes: names.map((name) => ({ argv: ["perl", `/opt/${name}.pl`], origin: name })),
  };
}

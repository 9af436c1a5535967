import { appendFileSync, closeSync, mkdirSync, openSync } from "node:fs";
import { dirname, join } from "node:path";
import type { RunHeader } from "@agentrology/results";
import { fileNamePart } from "@agentrology/results/internal";

export interface Log {
  /** Puts the time before each line. */
  write(text: string): void;
  close(): void;
}

/** `logs/<benchmark>_<model>_<YYYYMMDD_HHMMSS>.log`, in UTC. */
function defaultPath({ benchmark, model }: RunHeader): string {
  const stamp = new Date().toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "_");
  return join("logs", `${fileNamePart(benchmark)}_${fileNamePart(model)}_${stamp}.log`);
}

export function openLog(header: RunHeader, path = defaultPath(header)): Log {
  mkdirSync(dirname(path), { recursive: true });
  const descriptor = openSync(path, "a");
  return {
    write(text) {
      const time = new Date().toISOString();
      appendFileSync(descriptor, `${time} ${text.replaceAll("\n", `\n${time} `)}\n`);
    },
    close: () => closeSync(descriptor),
  };
}

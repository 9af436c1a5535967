import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { EXIT, UserError } from "../shared/errors.js";

export interface ServerProcess {
  url: string;
  pid: number;
  stop(): Promise<void>;
}

export interface Usage {
  processes: number;
  cpuMs: number;
  serverDescriptors: number;
  serverMegabytes: number;
}

/** Starts `serve` as users do, in a process of its own, and returns when /health answers. */
export async function startServerProcess(flags: string[]): Promise<ServerProcess> {
  const args = [process.argv[1] as string, "serve", "--port=0", "--print-url", "--log-level=error", ...flags];
  const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(child, "exit");
  const said = text(child.stderr);
  const { value: url } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  if (!url) throw new UserError(`The server did not start:\n${await said}`, EXIT.host);
  await fetch(`${url}/health`);
  return {
    url,
    pid: child.pid as number,
    async stop() {
      child.kill();
      await exited;
    },
  };
}

function treeOf(pid: string): { processes: number; cpuMs: number } {
  const total = { processes: 1, cpuMs: 0 };
  try {
    for (const thread of readdirSync(`/proc/${pid}/task`)) {
      const read = (name: string): string => readFileSync(`/proc/${pid}/task/${thread}/${name}`, "utf8");
      total.cpuMs += Number.parseInt(read("schedstat"), 10) / 1e6;
      for (const child of (read("children").match(/\d+/g) ?? []).map(treeOf)) {
        total.processes += child.processes;
        total.cpuMs += child.cpuMs;
      }
    }
  } catch {
    // It ended while it was being read.
  }
  return total;
}

/** Of the server and all below it, which on the `local` backend includes its arenas. Linux only. */
export function usageOf({ pid }: ServerProcess): Usage {
  const [, kilobytes] = /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8")) ?? [];
  return {
    ...treeOf(String(pid)),
    serverDescriptors: readdirSync(`/proc/${pid}/fd`).length,
    serverMegabytes: (Number(kilobytes) * 1024) / 1e6,
  };
}

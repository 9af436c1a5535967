import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import type { Backend } from "@agentrology/env";
import { EXIT, UserError } from "../shared/errors.js";

export interface Baseline {
  name: string;
  run(): Promise<unknown>;
}

/** The least that starting a sandbox, and running a command, can cost on this machine. */
export interface Baselines {
  start?: Baseline;
  command?: Baseline;
  close?(): Promise<unknown>;
}

async function run(program: string, ...args: string[]): Promise<string> {
  // Bash reads ~/.bashrc when its input is a socket, as Node's pipes are.
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"] });
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  if (code !== 0)
    throw new UserError(`The baseline \`${program} ${args.join(" ")}\` failed: ${stderr}`, EXIT.host);
  return stdout.trim();
}

async function dockerBaselines(image: string): Promise<Baselines> {
  const options = ["--rm", "--network=none", "--entrypoint"];
  const container = await run("docker", "run", "--detach", ...options, "sleep", image, "3600");
  return {
    start: { name: "docker run true", run: () => run("docker", "run", ...options, "true", image) },
    command: { name: "docker exec true", run: () => run("docker", "exec", container, "true") },
    close: () => run("docker", "rm", "--force", container),
  };
}

export async function baselinesFor(backend: Backend): Promise<Baselines> {
  if (backend.name === "docker" && backend.image) return dockerBaselines(backend.image);
  const command = { name: "bash -c true", run: () => run("bash", "-c", "true") };
  if (backend.name !== "local") return { command };
  const bwrap = ["--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev", "true"];
  return { command, start: { name: "bwrap true", run: () => run("bwrap", ...bwrap) } };
}

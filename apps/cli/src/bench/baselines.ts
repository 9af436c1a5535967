import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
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

export const BARE_NODE: Baseline = { name: "node -e 0", run: () => run(process.execPath, "-e", "0") };

async function dockerBaselines(image: string): Promise<Baselines> {
  const options = ["--rm", "--network=none", "--entrypoint"];
  const container = await run("docker", "run", "--detach", ...options, "sleep", image, "3600");
  return {
    start: { name: "docker run true", run: () => run("docker", "run", ...options, "true", image) },
    command: { name: "docker exec true", run: () => run("docker", "exec", container, "true") },
    close: () => run("docker", "rm", "--force", container),
  };
}

async function kubernetesBaselines(image: string, namespace: string): Promise<Baselines> {
  const kubectl = (...args: string[]): Promise<string> => run("kubectl", "--namespace", namespace, ...args);
  const pod = `agentrology-baseline-${randomUUID().slice(0, 8)}`;
  await kubectl("run", pod, `--image=${image}`, "--restart=Never", "--command", "--", "sleep", "3600");
  await kubectl("wait", "--for=condition=Ready", "--timeout=5m", `pod/${pod}`);
  return {
    command: { name: "kubectl exec true", run: () => kubectl("exec", pod, "--", "true") },
    close: () => kubectl("delete", "pod", pod, "--now"),
  };
}

export async function baselinesFor(backend: Backend): Promise<Baselines> {
  if (backend.name === "docker" && backend.image) return dockerBaselines(backend.image);
  if (backend.namespace && backend.image) return kubernetesBaselines(backend.image, backend.namespace);
  const command = { name: "bash -c true", run: () => run("bash", "-c", "true") };
  if (backend.name !== "local") return { command };
  const bwrap = ["--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev", "true"];
  return { command, start: { name: "bwrap true", run: () => run("bwrap", ...bwrap) } };
}

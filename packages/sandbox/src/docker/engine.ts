import type Docker from "dockerode";
import { ARENA_LABEL, type Remnant } from "../container/ownership.js";
import { SandboxError } from "../errors.js";

const ANSWER_LIMIT_MS = 15_000;

/** The parts of `docker info` that matter here. */
export interface EngineInfo {
  OSType: string;
  MemoryLimit: boolean;
  PidsLimit: boolean;
  SecurityOptions: string[] | null;
  Runtimes: Record<string, unknown>;
}

export const statusOf = (error: unknown): number | undefined => (error as { statusCode?: number }).statusCode;

/** The engine that DOCKER_HOST names, or else the one at the usual socket. */
export async function reachEngine(): Promise<{ docker: Docker; info: EngineInfo }> {
  const { default: Client } = await import("dockerode");
  try {
    const info: EngineInfo = await new Client({ timeout: ANSWER_LIMIT_MS }).info();
    return { docker: new Client(), info };
  } catch (cause) {
    const fix =
      (cause as NodeJS.ErrnoException).code === "EACCES"
        ? "Join the docker group, or run rootless Docker and set DOCKER_HOST."
        : "Start Docker, or set DOCKER_HOST to its address (`docker context ls` shows it).";
    const message = `No Docker engine answers: ${(cause as Error).message.trim()}\n  Fix: ${fix}`;
    throw new SandboxError("UNAVAILABLE", message, { cause });
  }
}

/** An engine that lacks a limit starts the container all the same, with only a warning. */
export function assertCanIsolate(info: EngineInfo, runtime?: string): void {
  const refuse = (message: string): never => {
    throw new SandboxError("UNAVAILABLE", message);
  };
  if (info.OSType !== "linux")
    refuse("This Docker engine runs Windows containers. Switch it to Linux containers.");
  if (!info.MemoryLimit || !info.PidsLimit) {
    refuse(
      "This Docker engine cannot limit memory and processes. Rootless Docker needs cgroup v2 with systemd.",
    );
  }
  if (!info.SecurityOptions?.some((option) => /^name=seccomp(?!.*unconfined)/.test(option))) {
    refuse("This Docker engine applies no seccomp profile to its containers.");
  }
  const runtimes = Object.keys(info.Runtimes);
  if (runtime !== undefined && !runtimes.includes(runtime)) {
    refuse(`This Docker engine has no runtime named ${runtime}. It has: ${runtimes.join(", ")}.`);
  }
}

/** Resolves once the container is gone, whoever removes it. */
export async function removeContainer(container: Docker.Container): Promise<void> {
  try {
    await container.remove({ force: true, v: true }).catch((error) => {
      if (statusOf(error) !== 409) throw error;
      return container.wait({ condition: "removed" });
    });
  } catch (error) {
    if (statusOf(error) !== 404) throw error;
  }
}

export async function listContainers(docker: Docker): Promise<Remnant[]> {
  const containers = await docker.listContainers({ all: true, filters: { label: [ARENA_LABEL] } });
  return containers.map(({ Id, Names, Labels, State, Created }) => ({
    name: Names[0]?.slice(1) ?? Id,
    labels: Labels,
    halted: ["created", "exited", "dead"].includes(State),
    createdMs: Created * 1000,
    remove: () => removeContainer(docker.getContainer(Id)),
  }));
}

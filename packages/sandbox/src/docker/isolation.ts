import type Docker from "dockerode";
import { containerCommand } from "../container/launch.js";
import { arenaLabels } from "../container/ownership.js";
import { CAPABILITY, HOST_NAME } from "../image.js";
import type { Limits } from "../limits.js";

/** Naming any replaces Docker's own list, so this is that list, the kernel's command line and all of /sys. */
const MASKED_PATHS = [
  ...["acpi", "asound", "interrupts", "kcore", "keys", "latency_stats", "sched_debug", "scsi"],
  ...["timer_list", "timer_stats", "cmdline"],
].map((name) => `/proc/${name}`);

/** All that confines an arena's container. */
export function containerOptions(
  image: string,
  limits: Limits,
  runtime?: string,
): Docker.ContainerCreateOptions {
  return {
    Image: image,
    Entrypoint: containerCommand(limits),
    Cmd: [],
    User: "0:0",
    WorkingDir: "/",
    Hostname: HOST_NAME,
    Labels: arenaLabels(),
    Healthcheck: { Test: ["NONE"] },
    // Init's input ends when its owner goes, init then exits, and the engine removes the container.
    OpenStdin: true,
    StdinOnce: true,
    // Loopback only. Unlike network mode `none` alone, this skips the engine's slow network set-up.
    NetworkDisabled: true,
    HostConfig: {
      AutoRemove: true,
      NetworkMode: "none",
      IpcMode: "private",
      // Our init must be PID 1, even where the engine adds its own by default.
      Init: false,
      CapDrop: ["ALL"],
      CapAdd: [CAPABILITY],
      SecurityOpt: ["no-new-privileges"],
      MaskedPaths: [...MASKED_PATHS, "/sys"],
      PidsLimit: limits.processes,
      Memory: limits.memoryBytes,
      MemorySwap: limits.memoryBytes,
      ShmSize: limits.sharedMemoryBytes,
      // Init's replies would otherwise fill the engine's disk, and show the grader's evidence.
      LogConfig: { Type: "none", Config: {} },
      Runtime: runtime,
    },
  };
}

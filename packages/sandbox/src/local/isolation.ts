// How a local arena's launcher is run. What it does is in docker/arena/native/launcher.c.
import { HOST_NAME } from "../image.js";
import { type Limits, processLimits } from "../limits.js";
import { seccompFilter } from "./seccomp.js";

/** Relative to the image's folder. */
export const LAUNCHER = "rootfs/usr/lib/init/launcher";
export const WRITABLE_LAYER_FD = 9;

let filter: string | undefined;

/** The cgroups' doors are the descriptors after the standard three. */
export function launcherArguments(limits: Limits, cgroupDoors: number): string[] {
  filter ??= seccompFilter().toString("hex");
  const settings = {
    name: HOST_NAME,
    cgroups: cgroupDoors,
    "layer-fd": WRITABLE_LAYER_FD,
    disk: limits.diskBytes,
    "shared-memory": limits.sharedMemoryBytes,
    ...processLimits(limits),
    nproc: limits.processes,
    filter,
  };
  return Object.entries(settings).map(([name, value]) => `${name}=${value}`);
}

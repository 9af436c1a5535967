import { isStray } from "./container/ownership.js";
import { listContainers, reachEngine } from "./docker/engine.js";
import { listPods, reachCluster } from "./kubernetes/cluster.js";

export interface CleanOptions {
  kind: "docker" | "kubernetes";
  /** Also remove arenas that may be in use. */
  all?: boolean;
  /** Only say what would be removed. */
  dryRun?: boolean;
}

/** Removes the containers or pods of arenas that have ended, or whose owner on this machine has died. */
export async function removeStrayArenas(
  options: CleanOptions,
): Promise<{ removed: string[]; kept: string[] }> {
  const remnants =
    options.kind === "docker"
      ? await listContainers((await reachEngine()).docker)
      : await listPods(await reachCluster());
  const strays = new Set(remnants.filter((remnant) => options.all || isStray(remnant)));
  if (!options.dryRun) for (const stray of strays) await stray.remove();
  return {
    removed: [...strays].map(({ name }) => name),
    kept: remnants.filter((remnant) => !strays.has(remnant)).map(({ name }) => name),
  };
}

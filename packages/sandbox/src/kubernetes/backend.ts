import type { Backend } from "../backend.js";
import { type ContainerBackendOptions, trackConnections } from "../container/backend.js";
import { sweep } from "../container/ownership.js";
import { startTrial } from "../container/trial.js";
import { SandboxError } from "../errors.js";
import { DEFAULT_LIMITS } from "../limits.js";
import { listPods, reachCluster } from "./cluster.js";
import { connectPod } from "./connect.js";
import { assertNetworkClosed } from "./network.js";
import { podSpec } from "./pod.js";

/** Time for a cluster to add a node and pull the image. */
const START_LIMIT_MS = 5 * 60 * 1000;

export interface KubernetesBackendOptions extends ContainerBackendOptions {
  startLimitMs?: number;
}

/** One pod for each arena, attached to its init. Refuses a cluster that leaves the pods' network open. */
export async function openKubernetesBackend(options: KubernetesBackendOptions = {}): Promise<Backend> {
  const { image, runtime, startLimitMs = START_LIMIT_MS } = options;
  if (image === undefined) {
    const message =
      "The kubernetes backend needs an arena image that the cluster can pull.\n" +
      "  Fix: build docker/arena, push it, and name it with --image or LOCAL_IMAGE_NAME.";
    throw new SandboxError("UNAVAILABLE", message);
  }
  const cluster = await reachCluster();
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  const template = { spec: podSpec(image, limits, runtime), limits, startLimitMs };
  const backend: Backend = {
    name: "kubernetes",
    isolated: true,
    image,
    namespace: cluster.namespace,
    imageHash: "",
    limits,
    ...trackConnections(() => connectPod(cluster, template)),
  };

  options.onProgress?.(`Trying two pods in the namespace ${cluster.namespace}.`);
  await sweep(listPods(cluster));
  try {
    const trials = await Promise.all([startTrial(backend, runtime), startTrial(backend, runtime)]);
    await assertNetworkClosed(...trials, cluster.namespace);
    await Promise.all(trials.map((trial) => trial.stop()));
    return { ...backend, imageHash: trials[0].imageHash };
  } catch (error) {
    await backend.close();
    throw error;
  }
}

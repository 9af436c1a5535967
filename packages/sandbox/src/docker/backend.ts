import type { Backend } from "../backend.js";
import { type ContainerBackendOptions, trackConnections } from "../container/backend.js";
import { sweep } from "../container/ownership.js";
import { startTrial } from "../container/trial.js";
import { DEFAULT_LIMITS } from "../limits.js";
import { connectDocker } from "./connect.js";
import { assertCanIsolate, listContainers, reachEngine } from "./engine.js";
import { ensureImage } from "./image.js";
import { containerOptions } from "./isolation.js";

/** One container for each arena, attached to its init. Builds the image on first use. */
export async function openDockerBackend(options: ContainerBackendOptions = {}): Promise<Backend> {
  const { docker, info } = await reachEngine();
  assertCanIsolate(info, options.runtime);
  const image = await ensureImage(docker, options.image, options.onProgress);
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  const container = containerOptions(image, limits, options.runtime);
  const backend: Backend = {
    name: "docker",
    isolated: true,
    image,
    imageHash: "",
    limits,
    ...trackConnections(() => connectDocker(docker, container, limits)),
  };

  const [trial] = await Promise.all([startTrial(backend, options.runtime), sweep(listContainers(docker))]);
  await trial.stop();
  return { ...backend, imageHash: trial.imageHash };
}

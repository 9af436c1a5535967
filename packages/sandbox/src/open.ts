import type { Backend } from "./backend.js";
import type { ContainerBackendOptions } from "./container/backend.js";
import { openDockerBackend } from "./docker/backend.js";
import { SandboxError } from "./errors.js";
import { openKubernetesBackend } from "./kubernetes/backend.js";
import { openLocalBackend } from "./local/backend.js";
import { withWarmArenas } from "./pool.js";
import { isServerImage, openWeakerBackend } from "./weaker/backend.js";

export type BackendKind = "auto" | "local" | "docker" | "kubernetes";

export interface OpenBackendOptions extends ContainerBackendOptions {
  /** Default `auto`: `local` where it works, or else `docker`. Naming an image or a runtime means `docker`. */
  kind?: BackendKind;
  /** How many arenas to keep started ahead of need. Default 0. */
  warm?: number;
}

async function openLocal(options: OpenBackendOptions): Promise<Backend> {
  if (options.runtime) {
    throw new SandboxError("UNAVAILABLE", "A runtime needs the docker or the kubernetes backend.");
  }
  if (options.image)
    options.onProgress?.(`The local backend has its own image, so ${options.image} is not used.`);
  return openLocalBackend(options);
}

async function openAuto(options: OpenBackendOptions): Promise<Backend> {
  const announce = (backend: Backend, why = ""): Backend => {
    options.onProgress?.(`Using the ${backend.name} backend${why}.`);
    return backend;
  };
  if (options.image || options.runtime) {
    return announce(
      await openDockerBackend(options),
      `, as ${options.image ? "an image" : "a runtime"} was named`,
    );
  }
  if (isServerImage()) {
    return announce(
      await openWeakerBackend(options),
      ": one episode at a time, not isolated from this container",
    );
  }
  try {
    return announce(await openLocalBackend(options));
  } catch (localError) {
    if (!SandboxError.is(localError)) throw localError;
    const docker = await openDockerBackend(options).catch((cause: Error) => {
      const message = `${localError.message}\nNor can Docker be used. ${cause.message}`;
      throw new SandboxError("UNAVAILABLE", message, { cause });
    });
    return announce(docker, ", as this host cannot run local arenas (`agentrology doctor` says why)");
  }
}

const OPENERS: Record<BackendKind, (options: OpenBackendOptions) => Promise<Backend>> = {
  auto: openAuto,
  local: openLocal,
  docker: openDockerBackend,
  kubernetes: openKubernetesBackend,
};

/** Checks the host and prepares the image. One backend serves any number of arenas. */
export async function openBackend(options: OpenBackendOptions = {}): Promise<Backend> {
  const { kind = "auto", warm = 0 } = options;
  if (!Object.hasOwn(OPENERS, kind)) {
    throw new SandboxError(
      "UNAVAILABLE",
      `There is no ${kind} backend. Choose from: ${Object.keys(OPENERS).join(", ")}.`,
    );
  }
  if (!Number.isInteger(warm) || warm < 0) throw new RangeError("warm must be a whole number, 0 or more.");
  // A blank variable arrives as an empty name.
  const image = options.image?.trim() || undefined;
  const runtime = options.runtime?.trim() || undefined;
  const backend = await OPENERS[kind]({ ...options, image, runtime });
  return warm > 0 && backend.maxArenas === undefined ? withWarmArenas(backend, warm) : backend;
}

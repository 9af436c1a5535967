import type { Backend, BackendOptions } from "./backend.js";
import { SandboxError } from "./errors.js";
import { openLocalBackend } from "./local/backend.js";

export type BackendKind = "auto" | "local" | "docker" | "kubernetes";

export interface OpenBackendOptions extends BackendOptions {
  /** Default `auto`. */
  kind?: BackendKind;
  /** A container image to use in place of the standard one. */
  image?: string;
}

/** Checks the host and prepares the image. One backend serves any number of arenas. */
export async function openBackend(options: OpenBackendOptions = {}): Promise<Backend> {
  const { kind = "auto" } = options;
  if (kind === "auto" || kind === "local") return openLocalBackend(options);
  throw new SandboxError("UNAVAILABLE", `There is no ${kind} backend.`);
}

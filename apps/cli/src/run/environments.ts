import type { Environment } from "@agentrology/env/contract";
import type { RunOptions } from "../commands/run.js";
import { openArenas } from "../shared/arena-options.js";

export interface EnvironmentSource {
  /** Called once for each worker, which closes it. */
  createEnvironment(): Environment;
  close(): Promise<void>;
}

/** The one place where `run` gets its environments. */
export async function openEnvironments(options: RunOptions): Promise<EnvironmentSource> {
  return openArenas(options);
}

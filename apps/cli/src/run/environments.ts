import type { Environment } from "@agentrology/env/contract";
import type { Ending } from "@agentrology/server/internal";
import { type Arenas, openArenas } from "../shared/arena-options.js";
import { UserError } from "../shared/errors.js";
import { printNote, printWarning } from "../shared/output.js";
import { pastableProgram } from "../shared/program-name.js";
import type { RunOptions } from "./options.js";

export interface EnvironmentSource {
  /** Called once for each worker, which closes it. */
  createEnvironment(): Environment;
  /** A dashboard is left showing the `ending`. */
  close(ending?: Ending): Promise<void>;
}

/** The one place where `run` gets its environments. */
export async function openEnvironments(options: RunOptions): Promise<EnvironmentSource> {
  if (options.envUrl !== undefined) return openRemote(options.envUrl, options);
  const arenas = await openArenas(options);
  if (options.port === undefined) return arenas;
  return withDashboard(arenas, options).catch(async (error) => {
    await arenas.close();
    throw error;
  });
}

async function openRemote(list: string, { token, port, envWait }: RunOptions): Promise<EnvironmentSource> {
  if (port !== undefined)
    printWarning("--port does nothing with --env-url: that server's dashboard shows the run.");
  const { createRemoteEnvironment } = await import("@agentrology/env");
  // A comma before a URL's @ belongs to its password.
  const urls = [...new Set(list.split(/\s+|,(?![^/,]*@)/).filter(Boolean))];
  if (urls.length === 0) throw new UserError("--env-url needs the URL of at least one server.");

  // A wrong address or token stops the run before it has a result file.
  const trials = await Promise.allSettled(
    urls.map((url) => createRemoteEnvironment({ url, token })).map((env) => env.state().finally(env.close)),
  );
  const faults = trials.flatMap((trial): Error[] => (trial.status === "rejected" ? [trial.reason] : []));
  for (const { message } of faults.slice(faults.length === urls.length ? 1 : 0)) printWarning(message);
  if (faults.length === urls.length) throw faults[0];
  return {
    createEnvironment: () => createRemoteEnvironment({ url: urls, token, waitMs: envWait * 1000 }),
    close: async () => {},
  };
}

async function withDashboard(arenas: Arenas, options: RunOptions): Promise<EnvironmentSource> {
  const { startServer } = await import("@agentrology/server");
  const { backend, tasks, techniques } = arenas;
  const { port, token, validator, benchmarkDir } = options;
  // Where arenas are scarce, a visitor must not take one from the run.
  const maxSessions = backend.maxArenas === undefined ? undefined : 0;
  const server = await startServer({
    backend,
    tasks,
    techniques,
    port,
    token,
    validator,
    benchmarkDir,
    maxSessions,
    program: pastableProgram(),
  });
  printNote(`Dashboard: ${server.url}${server.operatorPath}`);
  return {
    createEnvironment: () => server.watch("run", (onChange) => arenas.createEnvironment({ onChange })),
    close: (ending) => server.close(ending).finally(arenas.close),
  };
}

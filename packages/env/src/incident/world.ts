import type { World } from "@agentrology/incidents";
import type { Job, JobResult, Site, SiteArena } from "@agentrology/sandbox";
import { HOST_ADDRESS } from "@agentrology/sandbox/internal";

const NEVER_RAN = { exitCode: null, output: "" };

/** An init answers one call at a time, so jobs that are asked for together go to it in one. */
function runnerOn(arena: SiteArena): (job: Job) => Promise<JobResult> {
  const waiting: Job[] = [];
  let results: Promise<JobResult[]>;
  return async (job) => {
    const place = waiting.push(job) - 1;
    if (place === 0) results = Promise.resolve().then(() => arena.run(waiting.splice(0)));
    return (await results)[place] ?? NEVER_RAN;
  };
}

export function worldOf({ host, outside }: Site): World {
  return {
    address: HOST_ADDRESS,
    request: async (from, port, text) =>
      (await outside.request([{ from, to: HOST_ADDRESS, port, text }]))[0] ?? "",
    runOutside: runnerOn(outside),
    runOnHost: async (job) => (await host.run([job]))[0] ?? NEVER_RAN,
    read: (paths, maxBytes) => host.read(paths, maxBytes),
  };
}

// What a fork's machine is compared by. Init reads it all, so no process runs and no log gets a line.

import { QUARANTINE_DIR } from "@agentrology/grader";
import type { MachinePlan } from "@agentrology/incidents";
import type { SiteArena } from "@agentrology/sandbox";
import { comparedFiles } from "../compared-files.js";
import type { HostState } from "../scenario.js";

/** The host's own programs write here as they please. */
const VOLATILE = ["/var/log/", "/run/"];
/** Looking rewrites these, with inode numbers and times. */
const CACHES = /\/\.git\/index$|\/__pycache__\//;

export async function stateOf(host: SiteArena, { name, stores }: MachinePlan): Promise<HostState> {
  const [processes, { listeners }, allEdits] = await Promise.all([
    host.processes(),
    host.network(),
    host.edits(),
  ]);
  const skipped = [...VOLATILE, ...stores];
  const edits = allEdits.filter(
    ({ path }) => !CACHES.test(path) && !skipped.some((folder) => path.startsWith(folder)),
  );
  // Evidence is often a copy of a log or a listing, so only its names count.
  const sizes = edits.flatMap(({ path, after }) =>
    after?.type === "file" && !path.startsWith(`${QUARANTINE_DIR}/`) ? { path, size: after.size } : [],
  );
  const contents = await comparedFiles(sizes, (paths, maxBytes) => host.bytes(paths, maxBytes));
  return {
    processes: processes.map(({ pid, uid, argv }) => `${name} ${pid} ${uid} ${argv.join(" ")}`),
    "listening ports": listeners.map(({ protocol, port }) => `${name} ${protocol} ${port}`),
    files: [
      ...edits.map(
        ({ path, after, target }) => `${name} ${path} ${after?.mode} ${after?.uid} ${after?.gid} ${target}`,
      ),
      ...contents.map((content) => `${name} ${content}`),
    ],
  };
}

import { generatorOf } from "@agentrology/env/internal";
import type { Episode } from "@agentrology/results";
import { UserError } from "./errors.js";

/** The last commit of each earlier task version. */
const PLAYED_BY = new Map([
  ["drills 1", "0b2eafb"],
  ["incidents 1", "6004f26"],
]);

/** Under another task version, the same seed and commands may give another host or grade. */
export function requireSameTaskVersion(path: string, { variant, provenance }: Episode): void {
  if (!provenance) return;
  const { name, version } = generatorOf(variant);
  const recorded = provenance.task_version;
  if (recorded === version) return;
  const commit = PLAYED_BY.get(`${name} ${recorded}`);
  const player = commit ? `Commit ${commit} plays it` : "Use the release that wrote it";
  throw new UserError(
    `${path} holds ${name} of task version ${recorded}, and this release plays only version ${version}. ${player}. \`report\`, \`explain\` and \`export\` still read the file.`,
  );
}

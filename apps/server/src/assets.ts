import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** Something that this package ships. It is found by the package's name, which holds in a bundle too. */
function shipped(...path: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve("@agentrology/server")), ...path);
}

export const publicFile = (path: string): string => shipped("public", path);

/** The build's copy of the repository's `runs` folder. */
export const publishedRuns = (): string => shipped("runs");

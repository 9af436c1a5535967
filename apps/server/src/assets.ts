import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** A shipped static file. It is found by this package's name, which holds in a bundle too. */
export function publicFile(path: string): string {
  return join(dirname(createRequire(import.meta.url).resolve("@agentrology/server")), "public", path);
}

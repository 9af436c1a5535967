import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

/** The shipped static files. Found by this package's name, which holds in a bundle too. */
export const PUBLIC_DIR: URL = new URL(
  "public/",
  pathToFileURL(createRequire(import.meta.url).resolve("@agentrology/server")),
);

import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";

const built = (path: string): string => fileURLToPath(new URL(`../dist/${path}`, import.meta.url));

/** A copy of the repository's docker/arena. */
export const RECIPE_DIR = built("image");
export const DEBIAN_RELEASE = "trixie";
export const HOST_NAME = "srv01";

/** The one capability in an arena: root may open any file, as a responder expects. */
export const CAPABILITY = "DAC_OVERRIDE";

/**
 * Starts init while the capability is not in effect. The kernel then finds init's execute-only binary
 * unreadable, and closes the process to ptrace and to /proc/1 for good.
 */
export const INIT_COMMAND = [
  "/usr/sbin/capsh",
  `--caps=cap_${CAPABILITY.toLowerCase()}=p`,
  "--shell=/sbin/init",
  "--",
  "/etc/init.js",
];

export function imagePackages(): string[] {
  return readFileSync(join(RECIPE_DIR, "packages.txt"), "utf8").trim().split(/\s+/);
}

/** Names the recipe, so that a change to it makes a new image. */
export function imageHash(): string {
  const hash = createHash("sha256").update(DEBIAN_RELEASE);
  const files = readdirSync(RECIPE_DIR, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== "Dockerfile")
    .map((entry) => relative(RECIPE_DIR, join(entry.parentPath, entry.name)).replaceAll("\\", "/"));
  for (const file of files.sort()) hash.update(`\0${file}\0`).update(readFileSync(join(RECIPE_DIR, file)));
  return hash.digest("hex").slice(0, 16);
}

let source: string | undefined;

export function initSource(): string {
  source ??= readFileSync(built("init/main.js"), "utf8");
  return source;
}

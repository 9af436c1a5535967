import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join, posix, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

export const built = (path: string): string => fileURLToPath(new URL(`../dist/${path}`, import.meta.url));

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

/** How an image is made, from the package's copy of the repository's docker/. */
export class Recipe {
  private knownHash: string | undefined;

  constructor(
    readonly name: "arena" | "site",
    /** The context of its Docker build. */
    readonly context: string,
    /** The folders that it is made of: their paths in the context, by their places in the recipe. */
    readonly parts: Record<string, string>,
  ) {}

  get dockerfile(): string {
    return posix.join(this.parts["."] ?? "", "Dockerfile");
  }

  /** Each file's place in the recipe, and where it is now. They are in the order of their places. */
  get files(): [place: string, path: string][] {
    const files = Object.entries(this.parts).flatMap(([place, part]) => {
      const folder = join(this.context, part);
      return readdirSync(folder, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile() && entry.name !== "Dockerfile")
        .map((entry) => join(entry.parentPath, entry.name))
        .map((path): [string, string] => [posix.join(place, ...relative(folder, path).split(sep)), path]);
    });
    return files.sort(([a], [b]) => (a < b ? -1 : 1));
  }

  get packages(): string[] {
    const lists = this.files.filter(([place]) => place.endsWith("packages.txt"));
    return lists.flatMap(([, path]) => readFileSync(path, "utf8").trim().split(/\s+/));
  }

  /** Names the recipe, so that a change to it makes a new image. */
  get hash(): string {
    if (this.knownHash) return this.knownHash;
    const hash = createHash("sha256").update(DEBIAN_RELEASE);
    for (const [place, path] of this.files) hash.update(`\0${place}\0`).update(readFileSync(path));
    this.knownHash = hash.digest("hex").slice(0, 16);
    return this.knownHash;
  }
}

export const ARENA_RECIPE = new Recipe("arena", built("docker/arena"), { ".": "." });
export const SITE_RECIPE = new Recipe("site", built("docker"), {
  ".": "site",
  "native/shared": "arena/native/shared",
});

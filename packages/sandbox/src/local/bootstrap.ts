import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { SandboxError } from "../errors.js";
import { DEBIAN_RELEASE, type Recipe } from "../image.js";
import { isRoot, TOOL_PATH } from "./account.js";

export const DEBIAN_KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg";
const LOG_LINES_KEPT = 15;

function bootstrapArguments(recipe: Recipe, copy: string): string[] {
  const mirror = process.env.AGENTROLOGY_DEBIAN_MIRROR;
  return [
    `--mode=${isRoot() ? "root" : "unshare"}`,
    "--variant=minbase",
    "--format=tar",
    // Each recipe leaves apt's lists as it wants them.
    "--skip=cleanup/apt/lists",
    `--keyring=${DEBIAN_KEYRING}`,
    `--include=${recipe.packages.join(",")}`,
    `--customize-hook=copy-in '${copy}' /tmp`,
    `--customize-hook=chroot "$1" sh /tmp/recipe/finish.sh ${recipe.hash}`,
    DEBIAN_RELEASE,
    "-",
    ...(mirror ? [mirror] : []),
  ];
}

/** Builds the recipe's files, and pipes them as a tar archive to the process that `startUnpacking` returns. */
export async function bootstrap(
  recipe: Recipe,
  startUnpacking: () => ChildProcess,
  onProgress: (line: string) => void,
): Promise<void> {
  // In its user namespace mmdebstrap is another user, who may not enter our folders.
  const shared = await mkdtemp(join(tmpdir(), "agentrology-"));
  try {
    await chmod(shared, 0o755);
    for (const [place, part] of Object.entries(recipe.parts))
      await cp(join(recipe.context, part), join(shared, "recipe", place), { recursive: true });
    const env = { ...process.env, PATH: TOOL_PATH };
    const unpack = startUnpacking();
    const build = spawn("mmdebstrap", bootstrapArguments(recipe, join(shared, "recipe")), { env, cwd: "/" });
    build.stdout.pipe(unpack.stdin as Writable).on("error", () => build.kill());

    const log: string[] = [];
    const succeeds = async (child: ChildProcess): Promise<boolean> => {
      createInterface({ input: child.stderr as Readable }).on("line", (line) => {
        log.push(line);
        if (line.startsWith("I: ") && !line.includes("hook")) onProgress(`  ${line.slice(3)}`);
      });
      const [code] = await once(child, "close");
      return code === 0;
    };
    if ((await Promise.all([succeeds(build), succeeds(unpack)])).includes(false)) {
      const tail = log.slice(-LOG_LINES_KEPT).join("\n");
      throw new SandboxError("UNAVAILABLE", `The ${recipe.name} image could not be built:\n${tail}`);
    }
  } finally {
    await rm(shared, { recursive: true, force: true });
  }
}

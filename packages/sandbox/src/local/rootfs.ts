import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { chmod, cp, mkdir, mkdtemp, readdir, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { promisify } from "node:util";
import { SandboxError } from "../errors.js";
import { DEBIAN_RELEASE, HOST_NAME, imageHash, imagePackages, RECIPE_DIR } from "../image.js";
import { arenaOwner, cacheDir, isRoot, TOOL_PATH } from "./account.js";

export const DEBIAN_KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg";
const IMAGE_PREFIX = "image-";
const LOG_LINES_KEPT = 15;

/** Holds `rootfs`, and the empty `scratch` and `merged` that each arena mounts over in private. */
export function imageDir(): string {
  return join(cacheDir(), IMAGE_PREFIX + imageHash());
}

export async function hasOlderImage(): Promise<boolean> {
  const names = await readdir(cacheDir()).catch(() => []);
  return names.some((name) => name.startsWith(IMAGE_PREFIX));
}

function bootstrapArguments(recipe: string): string[] {
  const mirror = process.env.AGENTROLOGY_DEBIAN_MIRROR;
  return [
    `--mode=${isRoot() ? "root" : "unshare"}`,
    "--variant=minbase",
    "--format=tar",
    `--keyring=${DEBIAN_KEYRING}`,
    `--include=${imagePackages().join(",")}`,
    `--customize-hook=copy-in '${recipe}' /tmp`,
    `--customize-hook=chroot "$1" sh /tmp/recipe/finish.sh ${imageHash()}`,
    DEBIAN_RELEASE,
    "-",
    ...(mirror ? [mirror] : []),
  ];
}

async function bootstrap(rootfs: string, onProgress: (line: string) => void): Promise<void> {
  // In its user namespace mmdebstrap is another user, who may not enter our folders.
  const shared = await mkdtemp(join(tmpdir(), "agentrology-"));
  try {
    await chmod(shared, 0o755);
    await cp(RECIPE_DIR, join(shared, "recipe"), { recursive: true });
    const env = { ...process.env, PATH: TOOL_PATH };
    const unpack = spawn("tar", ["-xp", "--no-same-owner", "--exclude=./dev/*", "-C", rootfs], { env });
    const build = spawn("mmdebstrap", bootstrapArguments(join(shared, "recipe")), { env, cwd: "/" });
    build.stdout.pipe(unpack.stdin).on("error", () => build.kill());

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
      throw new SandboxError("UNAVAILABLE", `The arena image could not be built:\n${tail}`);
    }
  } finally {
    await rm(shared, { recursive: true, force: true });
  }
}

/** Builds the image unless it is there. It appears whole or not at all, so builders may race. */
export async function ensureImage(onProgress: (line: string) => void = () => {}): Promise<string> {
  const target = imageDir();
  if (existsSync(target)) return target;

  onProgress(
    `Building the arena image (Debian ${DEBIAN_RELEASE}) in ${cacheDir()}. This happens once, and takes a minute or two.`,
  );
  await mkdir(cacheDir(), { recursive: true });
  const draft = await mkdtemp(join(cacheDir(), "draft-"));
  try {
    for (const name of ["rootfs", "scratch", "merged"]) await mkdir(join(draft, name));
    await bootstrap(join(draft, "rootfs"), onProgress);

    // mmdebstrap copies these from the host, and other backends supply their own.
    const names = {
      hostname: `${HOST_NAME}\n`,
      hosts: `127.0.0.1 localhost ${HOST_NAME}\n`,
      "resolv.conf": "",
    };
    for (const [name, content] of Object.entries(names)) {
      await rm(join(draft, "rootfs/etc", name), { force: true });
      await writeFile(join(draft, "rootfs/etc", name), content);
    }
    const { uid, gid } = arenaOwner();
    if (uid !== undefined) await promisify(execFile)("chown", ["-hR", `${uid}:${gid}`, draft]);
    await rename(draft, target).catch((error) => {
      if (!existsSync(target)) throw error;
    });
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  onProgress("The arena image is ready.");
  return target;
}

// Runs before anything is installed, so it uses Node alone.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** @type {{ packageManager: string, engines: { node: string } }} */
export const MANIFEST = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));

/**
 * Runs a program in the repository's root, and exits if it fails.
 * Its output goes to stderr by default, which keeps stdout for the CLI's own.
 * @param {string} program
 * @param {string[]} args
 * @param {{ stdout?: 1 | 2, env?: NodeJS.ProcessEnv }} [options]
 */
export function run(program, args, { stdout = 2, env = process.env } = {}) {
  const { status, error } = spawnSync(program, args, {
    cwd: ROOT,
    env: { ...env, TURBO_TELEMETRY_DISABLED: "1", DEBIAN_FRONTEND: "noninteractive" },
    stdio: ["ignore", stdout, 2],
    // There, npx is a batch file.
    shell: process.platform === "win32",
  });
  if (status === 0) return;
  console.error(`\`${program} ${args.join(" ")}\` failed${error ? `: ${error.message}` : ""}.`);
  process.exit(status ?? 1);
}

/**
 * Through npx, so that pnpm need not be installed and turbo can still find it.
 * @param {string[]} args
 * @param {Parameters<typeof run>[2]} [options]
 */
export function pnpm(args, options) {
  run("npx", ["--yes", "--prefer-offline", MANIFEST.packageManager, ...args], options);
}

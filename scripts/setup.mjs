// Installs, builds and fetches host tools, each only when it is needed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MANIFEST, pnpm, ROOT, run } from "./workspace.mjs";

const NOT_SOURCE = /^(node_modules|dist|__pycache__|\..*)$|\.test\.ts$|\.md$/;
const BUILD_INPUTS = [
  "packages",
  "apps",
  "runs",
  "docker/arena",
  "docker/site",
  "pnpm-lock.yaml",
  "tsup.base.ts",
  "tsconfig.base.json",
];

/**
 * @param {string} path
 * @returns {string[]} The name, size and time of each source file below the path.
 */
function describe(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return [];
  if (!stats.isDirectory()) return [`${path} ${stats.size} ${stats.mtimeMs}`];
  const names = readdirSync(path).filter((name) => !NOT_SOURCE.test(name));
  return names.flatMap((name) => describe(join(path, name)));
}

/**
 * Does the work unless its product is there and its inputs are as they were last time.
 * @param {string} name
 * @param {string[]} inputs
 * @param {string} product
 * @param {() => void} work
 */
function whenStale(name, inputs, product, work) {
  const stampFile = join(ROOT, "node_modules", `.agentrology-${name}`);
  const files = inputs.flatMap((input) => describe(join(ROOT, input)));
  const stamp = createHash("sha256").update(files.join("\n")).digest("hex");
  if (existsSync(join(ROOT, product)) && existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp)
    return;
  work();
  writeFileSync(stampFile, stamp);
}

export async function installHostTools() {
  if (process.platform !== "linux") return;
  /** @type {{ missingHostPackages(): string[] }} */
  const sandbox = await import(new URL("../packages/sandbox/dist/internal.js", import.meta.url).href);
  const missing = sandbox.missingHostPackages();
  if (missing.length === 0) return;

  const root = process.getuid?.() === 0;
  const aptWorks = root
    ? spawnSync("apt-get", ["--version"])
    : spawnSync("sudo", ["-n", "apt-get", "--version"]);
  if (aptWorks.status !== 0) {
    const command = `sudo apt-get update && sudo apt-get install -y ${missing.join(" ")}`;
    console.error(`The local backend needs tools that cannot be installed from here. Run:\n  ${command}`);
    return;
  }
  console.error(`Installing ${missing.join(", ")}...`);
  const [program = "", ...prefix] = root ? ["apt-get"] : ["sudo", "-n", "apt-get"];
  // A broken third-party source fails the update, and need not stop the install.
  spawnSync(program, [...prefix, "update", "-qq"], { stdio: ["ignore", 2, 2] });
  run(program, [...prefix, "install", "-y", "-qq", "--no-install-recommends", ...missing]);
}

export function installAndBuild() {
  const oldest = MANIFEST.engines.node.replace(">=", "");
  if (process.versions.node.localeCompare(oldest, "en", { numeric: true }) < 0) {
    console.error(`Agentrology needs Node ${oldest} or later, and this is ${process.versions.node}.`);
    process.exit(1);
  }
  whenStale("installed", ["pnpm-lock.yaml"], "node_modules/turbo", () => {
    console.error("Installing dependencies...");
    pnpm(["install", "--frozen-lockfile", "--config.confirmModulesPurge=false", "--loglevel=error"]);
  });
  whenStale("built", BUILD_INPUTS, "apps/cli/dist/main.js", () => {
    console.error("Building...");
    pnpm(["exec", "turbo", "run", "build", "--output-logs=errors-only"]);
  });
}

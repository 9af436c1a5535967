import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** In the range that Debian reserves and gives to no account. */
const UNPRIVILEGED_ID = 65_117;

export const isRoot = (): boolean => process.getuid?.() === 0;

/** Started by root, an arena's root would be the host's root, so root hands its arenas to another user. */
export function arenaOwner(): { uid?: number; gid?: number } {
  return isRoot() ? { uid: UNPRIVILEGED_ID, gid: UNPRIVILEGED_ID } : {};
}

/** Root's own home is closed to the arenas' user. */
export function cacheDir(): string {
  const { AGENTROLOGY_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  if (AGENTROLOGY_CACHE_DIR) return resolve(AGENTROLOGY_CACHE_DIR);
  return isRoot()
    ? "/var/cache/agentrology"
    : join(XDG_CACHE_HOME || join(homedir(), ".cache"), "agentrology");
}

/** Host tools are found here alone, and get none of our variables. */
export const TOOL_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

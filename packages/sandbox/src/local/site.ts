// Sites on the local backend.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { DEFAULT_LIMITS, type Limits } from "../limits.js";
import { type ConnectSite, onFirstNeed, trySite } from "../site/first-need.js";
import { type IdRange, LAUNCHER, launcherArguments, memoryOfSite } from "../site/launcher.js";
import { type CgroupParents, findCgroupParents } from "./cgroup-parents.js";
import { connectKeeper } from "./connect.js";
import { type HostCheck, refuseUnless } from "./doctor.js";
import { checkSiteImage, checkSitePrerequisites, fixForSiteFailure } from "./site-doctor.js";
import { siteIds } from "./site-ids.js";
import { ensureSiteImage } from "./site-image.js";

/** A command can set a daemon to work for it, so the watchdog never takes a site for asleep. */
const IDLE_POLL_MS = 500;

type Progress = (line: string) => void;

async function prepare(limits: Limits, parents?: CgroupParents, onProgress?: Progress): Promise<ConnectSite> {
  refuseUnless("hold a site, which incidents need", checkSitePrerequisites());
  const first = siteIds() as IdRange;
  const image = await ensureSiteImage(first, onProgress);
  return (hosts) =>
    connectKeeper(
      {
        memoryBytes: memoryOfSite(limits, hosts.names.length),
        diskBytes: limits.diskBytes,
        disks: hosts.names.length,
      },
      parents,
      (doors, common) =>
        spawn(join(image, LAUNCHER), launcherArguments(hosts, limits, first, doors.length), {
          ...common,
          cwd: image,
          stdio: ["pipe", "pipe", "pipe", ...doors],
        }),
      IDLE_POLL_MS,
    );
}

export function localSites(limits: Limits, parents?: CgroupParents, onProgress?: Progress): ConnectSite {
  return onFirstNeed(
    { name: "local", limits },
    () => prepare(limits, parents, onProgress),
    fixForSiteFailure,
  );
}

/** Checks the host for sites on the `local` backend. It changes nothing, unless it is told to `build` the image. */
export async function checkLocalSites(
  options: { build?: boolean; onProgress?: Progress } = {},
): Promise<HostCheck[]> {
  if (process.platform !== "linux") return [];
  const checks = checkSitePrerequisites();
  if (!checks.every((check) => check.ok) || !(options.build || checkSiteImage().ok))
    return [...checks, checkSiteImage()];

  const connectSite = await prepare(DEFAULT_LIMITS, findCgroupParents(), options.onProgress);
  const failure = await trySite({ name: "local", limits: DEFAULT_LIMITS, connectSite });
  const trial =
    failure === undefined
      ? { ok: true, detail: "starts" }
      : { ok: false, detail: failure, fix: fixForSiteFailure(failure) };
  return [...checks, checkSiteImage(), { name: "site", ...trial }];
}

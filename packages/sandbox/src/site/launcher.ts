import type { Hosts } from "../backend.js";
import type { Limits } from "../limits.js";
import { seccompFilter } from "../local/seccomp.js";

/** Relative to the image's folder, in which it must start. */
export const LAUNCHER = "kit/launcher";

/** The site maps this many users and groups onto a range of the machine's. */
export const SITE_IDS = 65_536;

export const MAX_HOSTS = 6;

/** A site's hosts have one address each, in the order in which they are named. */
export const addressOfHost = (index: number): string => `10.20.0.${10 + index}`;

/** The first host's address, the outside's on their link, and the ranges that the outside answers for. */
export const NETWORK = {
  address: addressOfHost(0),
  link: "10.20.0.0",
  gateway: "10.20.0.1",
  ranges: ["10.20.16.0/20", "192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24"],
};

/** One limit covers a whole site's memory, its files included. Each further host adds half as much again. */
export const memoryOfSite = ({ memoryBytes }: Limits, hosts: number): number =>
  Math.floor((memoryBytes * (hosts + 1)) / 2);

export interface IdRange {
  uid: number;
  gid: number;
}

/**
 * Where root, on the machine or in a container, maps a site: above the ranges that useradd and systemd hand out,
 * and below 2^31, where some programs go wrong.
 */
export const ROOT_RANGE: IdRange = { uid: 0x7100_0000, gid: 0x7100_0000 };

const filterFor = (architecture: "x64" | "arm64"): string =>
  seccompFilter({ architecture, forSite: true }).toString("hex");

/** The settings of docker/site/native/launcher.c. It joins one cgroup for each descriptor after its third. */
export function launcherArguments(
  { names, bootedMs }: Hosts,
  limits: Limits,
  first: IdRange,
  cgroups = 0,
): string[] {
  return Object.entries({
    ...NETWORK,
    hosts: names.map((name, index) => `${name}:${addressOfHost(index)}`),
    // The kernel refuses a boot that is still to come.
    booted: Math.floor(Math.min(bootedMs, Date.now() - 2000) / 1000),
    "first-uid": first.uid,
    "first-gid": first.gid,
    cgroups,
    processes: limits.processes,
    disk: limits.diskBytes,
    memory: limits.memoryBytes,
    "shared-memory": limits.sharedMemoryBytes,
    "filter-x64": filterFor("x64"),
    "filter-arm64": filterFor("arm64"),
  }).map(([name, value]) => `${name}=${value}`);
}

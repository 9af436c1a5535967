// Sites on Docker: the local backend's launcher, in a container that holds nothing else.
import type Docker from "dockerode";
import type { BackendOptions, Hosts } from "../backend.js";
import { SandboxError } from "../errors.js";
import { SITE_RECIPE } from "../image.js";
import type { Limits } from "../limits.js";
import { type ConnectSite, onFirstNeed } from "../site/first-need.js";
import { APPARMOR_SETTING, kernelFixFor } from "../site/kernel-needs.js";
import { LAUNCHER, launcherArguments, memoryOfSite, ROOT_RANGE } from "../site/launcher.js";
import { connectDocker } from "./connect.js";
import type { EngineInfo } from "./engine.js";
import { ensureImage } from "./image.js";
import { containerOptions } from "./isolation.js";
import { SITE_SECCOMP_PROFILE } from "./site-seccomp.js";

const IMAGE_FOLDER = "/site";
/** The launcher caps the site's processes itself. The engine's cap lies behind that, and must not be met first. */
const SPARE_PROCESSES = 128;
/** Ends whatever the client's request left on the container's input. The launcher drops that line. */
const OPENING = "\n";

const hasOption = (info: EngineInfo, name: string): boolean =>
  info.SecurityOptions?.some((option) => option.startsWith(`name=${name}`)) === true;

interface SiteSetting {
  info: EngineInfo;
  limits: Limits;
  runtime?: string;
}

/** Every right that a site's container has and an arena's lacks. They are the launcher's: no command gets them. */
function siteContainerOptions(
  image: string,
  hosts: Hosts,
  { info, limits, runtime }: SiteSetting,
): Docker.ContainerCreateOptions {
  const memoryBytes = memoryOfSite(limits, hosts.names.length);
  const arena = containerOptions(image, { ...limits, memoryBytes }, runtime);
  return {
    ...arena,
    Entrypoint: [`${IMAGE_FOLDER}/${LAUNCHER}`, ...launcherArguments(hosts, limits, ROOT_RANGE)],
    WorkingDir: IMAGE_FOLDER,
    HostConfig: {
      ...arena.HostConfig,
      // To map the site's users onto a range of ids.
      CapAdd: ["SETUID", "SETGID"],
      SecurityOpt: [
        "no-new-privileges",
        `seccomp=${JSON.stringify(SITE_SECCOMP_PROFILE)}`,
        // Docker's profile forbids every mount, even in a namespace of one's own.
        ...(hasOption(info, "apparmor") ? ["apparmor=unconfined"] : []),
      ],
      // The kernel mounts a new /proc only where no part of the old one is covered.
      MaskedPaths: ["/sys"],
      ReadonlyPaths: [],
      ReadonlyRootfs: true,
      PidsLimit: limits.processes * hosts.names.length + SPARE_PROCESSES,
    },
  };
}

function fixFor(failure: string, info: EngineInfo): string {
  const namespaces = hasOption(info, "apparmor")
    ? `On the engine's machine, run: sudo sysctl -w ${APPARMOR_SETTING}=0`
    : "The engine's kernel and runtime must let a container make user namespaces and mount in them.";
  return kernelFixFor(failure) ?? `${namespaces} Or pass --backend local.`;
}

export function dockerSites(
  docker: Docker,
  setting: SiteSetting,
  { onProgress }: BackendOptions,
): ConnectSite {
  const { info, limits } = setting;
  const prepare = async (): Promise<ConnectSite> => {
    if (hasOption(info, "rootless") || hasOption(info, "userns")) {
      const message =
        "This Docker engine is rootless or remaps users, so it has no ids to spare for a site, which incidents need.\n  Fix: Pass --backend local, or use an engine that runs as root.";
      throw new SandboxError("UNAVAILABLE", message);
    }
    const image = await ensureImage(docker, SITE_RECIPE, undefined, onProgress);
    return (hosts) => connectDocker(docker, siteContainerOptions(image, hosts, setting), OPENING);
  };
  return onFirstNeed({ name: "docker", limits }, prepare, (failure) => fixFor(failure, info));
}

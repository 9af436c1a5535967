// An image's hash names its recipe. The same recipe gives other versions once Debian has updated a package.
import { createHash } from "node:crypto";
import { type Arena, type Backend, Site } from "@agentrology/sandbox";
import type { Holder } from "./scenario.js";
import type { Provenance } from "./schemas.js";

type Packages = Required<Pick<Provenance, "packages" | "packages_hash">>;

const STATUS_PATH = "/var/lib/dpkg/status";
const MAX_STATUS_BYTES = 4 * 2 ** 20;

const known = new WeakMap<Backend, Map<string, Packages>>();

async function readStatus(holder: Holder): Promise<string> {
  if (!(holder instanceof Site))
    return String(await (holder as Arena).readBytes(STATUS_PATH, MAX_STATUS_BYTES));
  // An incident adds invented packages to its host. The outside has the same image, and none of those.
  const files = await holder.outside.read([STATUS_PATH], MAX_STATUS_BYTES);
  return files[STATUS_PATH]?.content ?? "";
}

/** The Debian packages in a host's image. Only a backend's first host of each image is read. */
export async function packagesOf(backend: Backend, holder: Holder): Promise<Packages> {
  const byImage = known.get(backend) ?? new Map<string, Packages>();
  known.set(backend, byImage);
  const cached = byImage.get(holder.imageHash);
  if (cached) return cached;

  const stanzas = (await readStatus(holder)).matchAll(/^Package: (\S+)\n(?:.+\n)*?Version: (\S+)$/gm);
  const versions = [...stanzas].map(([, name, version]) => [name, version] as [string, string]).sort();
  const found = {
    packages: Object.fromEntries(versions),
    packages_hash: createHash("sha256").update(JSON.stringify(versions)).digest("hex").slice(0, 16),
  };
  byImage.set(holder.imageHash, found);
  return found;
}

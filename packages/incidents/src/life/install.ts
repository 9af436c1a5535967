// Puts a role's services on a machine.
import type { Machine } from "../model/machine.js";
import type { Role } from "../model/service.js";

const WANTED = "/etc/systemd/system/multi-user.target.wants";
/** Debian enables these as it installs them, and the image keeps that. */
const ENABLED_IN_IMAGE = ["nginx.service", "redis-server.service"];

export function installServices(host: Machine, { services }: Role): void {
  const { files, past } = host;
  for (const service of services) host.services.push(service.install(host));
  for (const unit of ENABLED_IN_IMAGE.filter((one) => !host.units.includes(one)))
    files.place({ kind: "remove", path: `${WANTED}/${unit}` }, past.builtMs);
  for (const unit of new Set(host.units)) {
    const own = `/etc/systemd/system/${unit}`;
    const target = files.has(own) ? own : `/usr/lib/systemd/system/${unit.replace(/@.*\./, "@.")}`;
    files.place({ kind: "link", path: `${WANTED}/${unit}`, target }, past.builtMs);
  }
}

import { isText, listProblem, nameProblem, refuseIfAny, splitProblem } from "./described.js";
import type { Installed } from "./installed.js";
import type { Machine } from "./machine.js";
import type { Purpose } from "./role.js";

/** One real program on a machine. */
export interface Service {
  /** Small letters, digits and hyphens. */
  id: string;
  /** What a technique or another service can say that it `needs`, beside this id. */
  provides?: string[];
  /** What the services before it in a role must provide. */
  needs?: string[];
  /** What it adds to a running site, in megabytes. */
  memoryMb?: number;
  /** Writes its files and its past, and adds its visitors and duties to `host.case`. */
  install(host: Machine): Installed;
}

export interface Role extends Purpose {
  services: Service[];
}

export const providedBy = (services: readonly Service[]): string[] =>
  services.flatMap(({ id, provides = [] }) => [id, ...provides]);

export function defineService(service: Service): Service {
  refuseIfAny(`Service ${service?.id}`, [
    nameProblem("id", service?.id),
    listProblem("provides", service?.provides),
    listProblem("needs", service?.needs),
    typeof service?.install !== "function" && "`install` must be a function",
  ]);
  return service;
}

export function defineRole(role: Role): Role {
  const services = Array.isArray(role?.services) ? role.services.map(defineService) : [];
  refuseIfAny(`Role ${role?.id}`, [
    ...(["id", "app", "records"] as const).map((field) => nameProblem(field, role?.[field])),
    ...(["purpose", "work", "delivery"] as const).map(
      (field) => !isText(role?.[field]) && `\`${field}\` must be text`,
    ),
    role?.hostNames?.length > 0 ? listProblem("hostNames", role.hostNames) : "`hostNames` must list a name",
    splitProblem(role?.split),
    services.length === 0 && "`services` must list a service",
    ...services.flatMap(({ id, needs = [] }, index) =>
      needs
        .filter((need) => !providedBy(services.slice(0, index)).includes(need))
        .map((need) => `${id} needs ${JSON.stringify(need)}, which no service before it provides`),
    ),
  ]);
  return role;
}

// Turns a tier's preset by a trainer's dials.
import type { Split } from "@agentrology/tasks";
import type { Random } from "@agentrology/tasks/internal";
import { IncidentError } from "./errors.js";
import { MOVES } from "./estate/moves/index.js";
import { type Library, type Pinned, requireKnown } from "./library.js";
import { occursOn } from "./model/described.js";
import type { Role } from "./model/service.js";
import { fits, type Technique } from "./technique.js";
import { type Count, type Dials, ESTATE, type Range, rangeOf, type Tier } from "./tiers.js";

/** No intrusion can be made without one of each. */
const ESSENTIALS: Record<string, (technique: Technique) => unknown> = {
  "way in": ({ stage }) => stage === "way-in",
  payload: ({ stage }) => stage === "payload",
  "way to start a program": ({ starts }) => starts,
};

function checkNames({ roles = [], without = [], clean = 0 }: Dials, library: Library, pinned: Pinned): void {
  const idsOf = (parts: readonly { id: string }[]): string[] => parts.map(({ id }) => id);
  requireKnown("The dial `roles` names", roles, idsOf(library.roles), "The roles are");
  requireKnown("The dial `without` names", without, idsOf([...library.techniques, ...MOVES]), "Valid ids");
  const required = [...idsOf(pinned.techniques), ...(pinned.move ? [pinned.move] : [])];
  const both = required.find((id) => without.includes(id));
  if (both) throw new IncidentError(`${both} is in both \`techniques\` and the dial \`without\`.`);
  if (pinned.role && roles.length > 0 && !roles.includes(pinned.role.id))
    throw new IncidentError(
      `\`techniques\` asks for the role ${pinned.role.id}, which the dial \`roles\` lacks.`,
    );
  if (clean > 0 && required.length > 0)
    throw new IncidentError("A host with chosen `techniques` is never clean, so the dial `clean` must be 0.");
}

/** The roles that a seed may draw. One that the dial names occurs on every split. */
export function dialledRoles(dials: Dials, library: Library, pinned: Pinned, split: Split): Role[] {
  checkNames(dials, library, pinned);
  const { roles: named = [], without = [] } = dials;
  const left = library.techniques.filter((one) => occursOn(split, one) && !without.includes(one.id));
  const lackOf = (role: Role): string | undefined =>
    Object.keys(ESSENTIALS).find((name) => !left.some((one) => fits(one, role) && ESSENTIALS[name]?.(one)));
  const wanted = library.roles.filter((role) =>
    named.length > 0 ? named.includes(role.id) : occursOn(split, role),
  );
  const usable = wanted.filter((role) => without.length === 0 || !lackOf(role));
  const unusable = [pinned.role, usable.length === 0 ? wanted[0] : undefined].find(
    (role) => role && without.length > 0 && lackOf(role),
  );
  if (unusable)
    throw new IncidentError(`The dial \`without\` leaves the role ${unusable.id} no ${lackOf(unusable)}.`);
  return usable;
}

function estateOf(tier: Tier, hosts: Count | undefined, roles: number, random: Random): Tier["estate"] {
  if (hosts === undefined && (!tier.estate || roles >= tier.estate.machines[1])) return tier.estate;
  const [least, most] = rangeOf(hosts ?? tier.estate?.machines ?? 1);
  if (hosts !== undefined && least > roles)
    throw new IncidentError(
      `No two machines have the same role, and the dial \`hosts\` asks for ${least} with ${roles} to choose from.`,
    );
  const count = random.int(Math.min(least, roles), Math.min(most, roles));
  return count > 1 ? { ...ESTATE, machines: [count, count] } : undefined;
}

/** `roles` is how many there are to draw from. */
export function dialledTier(tier: Tier, dials: Dials, roles: number, random: Random): Tier {
  const { footholds, covers, noise, alert, telemetry, hosts } = dials;
  const turned: Tier = { ...tier, estate: estateOf(tier, hosts, roles, random) };
  if (turned.estate) turned.comesBack = false;
  if (footholds !== undefined) {
    turned.footholds = rangeOf(footholds);
    // Each payload takes a foothold to start it, and the alert may need one of another kind.
    const room = Math.max(1, turned.footholds[0] - 1);
    turned.payloads = tier.payloads.map((count) => Math.min(count, room)) as unknown as Range;
  }
  if (covers !== undefined) {
    turned.concealments = rangeOf(covers);
    if (turned.concealments[1] === 0) turned.forgeries = 0;
  }
  if (noise !== undefined) turned.addOns = rangeOf(noise);
  if (alert !== undefined) turned.alerts = [alert].flat();
  if (telemetry !== undefined) {
    const percentage = 100 * Number(telemetry);
    turned.telemetry = { flows: percentage, commands: percentage };
  }
  return turned;
}

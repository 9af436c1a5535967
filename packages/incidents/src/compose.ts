// Chooses an intrusion's techniques. Each is ranked by a draw of its own, so adding one does not reshuffle the rest.

import type { Split } from "@agentrology/tasks";
import type { Random } from "@agentrology/tasks/internal";
import { IncidentError } from "./errors.js";
import type { RoleChoice } from "./library.js";
import { isHeldOut } from "./model/described.js";
import type { Role } from "./model/service.js";
import { clash, FORGERY, fits, STAGES, type Stage, type Technique } from "./technique.js";
import type { Tier } from "./tiers.js";

export function ranked<Part extends { id: string }>(
  parts: readonly Part[],
  chance: (key: string) => Random,
  purpose: string,
): Part[] {
  return parts
    .map((part) => ({ part, rank: chance(`${purpose} ${part.id}`).int(0, 2 ** 30) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ part }) => part);
}

function checkPinned(pinned: readonly Technique[]): void {
  for (const [index, one] of pinned.entries()) {
    const other = pinned
      .slice(0, index)
      .find(
        (earlier) =>
          clash(one, earlier) || (earlier.stage === one.stage && ["way-in", "payload"].includes(one.stage)),
      );
    if (other) throw new IncidentError(`The techniques ${other.id} and ${one.id} cannot be on one host.`);
  }
}

/** One of the seed's roles that can have all that is pinned, or else any that can. */
export function drawRole(
  { library, roles, rolesAreNamed, pinned }: RoleChoice,
  chance: (key: string) => Random,
): Role {
  const able = (pinned.role ? [pinned.role] : rolesAreNamed ? roles : library.roles).filter((role) =>
    pinned.techniques.every((one) => fits(one, role)),
  );
  const usual = able.filter((role) => roles.includes(role));
  const [role] = ranked(usual.length > 0 ? usual : able, chance, "role");
  if (role) return role;
  const needs = pinned.techniques.flatMap(({ id, needs }) =>
    needs ? [`${id} needs ${needs.join(" and ")}`] : [],
  );
  throw new IncidentError(
    `${pinned.role ? `The role ${pinned.role.id} lacks` : "No one role has"} what is asked for: ${needs.join(", ")}.`,
  );
}

export interface Composition {
  /** In the order of the stages. Persistence that starts a program comes before the rest. */
  techniques: Technique[];
  payloads: number;
}

export function compose(
  tier: Tier,
  split: Split,
  library: readonly Technique[],
  pinned: readonly Technique[],
  chance: (key: string) => Random,
): Composition {
  checkPinned(pinned);
  const random = chance("counts");
  const counts: Record<Stage, number> = {
    "way-in": 1,
    payload: 1,
    persistence: random.int(...tier.footholds),
    concealment: random.int(...tier.concealments),
    harm: random.int(...tier.harms),
  };
  const drawnPayloads = random.int(...tier.payloads);
  const forges = random.int(1, 100) <= tier.forgeries;
  const isForgery = ({ claims }: Technique): boolean => claims?.includes(FORGERY) ?? false;
  const allowed = ranked(library, chance, "rank").filter((one) => forges || !isForgery(one));
  const candidates = allowed.filter((one) => (one.depth ?? 0) <= tier.deepest);
  const chosen = [...pinned];
  const count = (wanted: (technique: Technique) => unknown): number => chosen.filter(wanted).length;
  const take = (wanted: (technique: Technique) => unknown, from = candidates): void => {
    const next = from.find(
      (one) => wanted(one) && !chosen.includes(one) && !chosen.some((other) => clash(one, other)),
    );
    if (next) chosen.push(next);
  };
  const hasRoom = ({ stage }: Technique): boolean => count((one) => one.stage === stage) < counts[stage];
  const starts = (technique: Technique): boolean => technique.starts !== undefined;

  // Every payload needs a trigger, and so one place among the footholds is kept for each.
  const isOther = (one: Technique): boolean => one.stage === "persistence" && !starts(one);
  const payloads = Math.min(drawnPayloads, counts.persistence);
  counts.payload = payloads;
  counts.persistence = Math.max(counts.persistence, count(isOther) + payloads);
  const hasPlace = (one: Technique): boolean =>
    hasRoom(one) && (!isOther(one) || count(isOther) < counts.persistence - payloads);
  // Knowing the training techniques must not be enough, so the held-out one is one that needs a remedy of its own.
  const isNovel = (one: Technique): boolean =>
    isHeldOut(one) && !["payload", "concealment"].includes(one.stage);
  take((one) => isForgery(one) && hasPlace(one));
  if (split === "test" && count(isNovel) === 0) take((one) => isNovel(one) && hasPlace(one));
  for (let tries = count(starts); tries < payloads; tries++) take(starts);
  for (const from of [candidates, allowed])
    for (const stage of STAGES)
      for (let tries = 0; tries < counts[stage]; tries++)
        take((one) => one.stage === stage && hasRoom(one), from);

  const order = (one: Technique): number => STAGES.indexOf(one.stage) * 2 + (starts(one) ? 0 : 1);
  return { techniques: chosen.sort((a, b) => order(a) - order(b)), payloads };
}

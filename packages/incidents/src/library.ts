// The built-in techniques and roles, with those that a user adds.
import { IncidentError } from "./errors.js";
import { MOVES } from "./estate/moves/index.js";
import { providedBy, type Role } from "./model/service.js";
import { ROLES } from "./roles/index.js";
import type { Technique } from "./technique.js";
import { TECHNIQUES } from "./techniques/index.js";

export type Addition = Technique | Role;

export interface Library {
  techniques: Technique[];
  roles: Role[];
}

/** What a host is made to have. */
export interface Pinned {
  techniques: Technique[];
  role: Role | undefined;
  /** The id of an estate's first move. */
  move?: string;
}

/** What a host's role is drawn from. */
export interface RoleChoice {
  library: Library;
  pinned: Pinned;
  /** Those that the seed may draw. If a dial has named them, no other stands in for what is pinned. */
  roles: Role[];
  rolesAreNamed: boolean;
}

const ROLE_PREFIX = "role:";

export const isRole = (addition: Addition): addition is Role => "services" in addition;

/** How a list of techniques names the role that a host must have. */
export const pinOf = ({ id }: Pick<Role, "id">): string => ROLE_PREFIX + id;

export function requireKnown(
  subject: string,
  names: readonly string[] = [],
  known: readonly string[],
  all: string,
): void {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new IncidentError(
      `${subject} ${JSON.stringify(unknown)}. ${all}: ${[...new Set(known)].join(", ")}.`,
    );
}

/** A name that nothing answers to is taken to be misspelt. */
function check({ techniques, roles }: Library): void {
  for (const [noun, parts] of Object.entries({ techniques, roles })) {
    const repeated = parts.find(({ id }, index) => parts.findIndex((other) => other.id === id) < index);
    if (repeated) throw new IncidentError(`Two ${noun} have the id ${repeated.id}.`);
  }
  const provided = roles.flatMap(({ services }) => providedBy(services));
  const ids = techniques.map(({ id }) => id);
  for (const technique of techniques) {
    const { id, needs, claims, conflicts } = technique;
    requireKnown(`Technique ${id} needs`, needs, provided, "The roles provide");
    requireKnown(`Technique ${id} conflicts with`, conflicts, ids, "The techniques are");
    if (!claims) continue;
    const claimed = techniques.flatMap((other) => (other === technique ? [] : (other.claims ?? [])));
    requireKnown(`Only technique ${id} claims`, claims, claimed, "The others claim");
  }
}

export function libraryWith(extra: readonly Addition[] = []): Library {
  const library = {
    techniques: [...TECHNIQUES, ...extra.filter((one): one is Technique => !isRole(one))],
    roles: [...ROLES, ...extra.filter(isRole)],
  };
  check(library);
  return library;
}

/** Takes the ids of techniques, at most one `role:ID` and, for an estate, one move, in any letter case. */
export function selectPinned(given: readonly string[], { techniques, roles }: Library): Pinned {
  const ids = [...new Set(given.map((id) => id.trim().toLowerCase()))];
  const known = [...techniques.map(({ id }) => id), ...roles.map(pinOf), ...MOVES.map(({ id }) => id)];
  requireKnown("Unknown technique", ids, known, "Valid ids");
  const [role, other] = roles.filter((one) => ids.includes(pinOf(one)));
  if (role && other)
    throw new IncidentError(`A host has one role, and cannot be ${role.id} and ${other.id}.`);
  const [move, second] = ids.filter((id) => MOVES.some((one) => one.id === id));
  if (second) throw new IncidentError(`Only one move can be chosen, not ${move} and ${second}.`);
  return { role, move, techniques: ids.flatMap((id) => techniques.filter((one) => one.id === id)) };
}

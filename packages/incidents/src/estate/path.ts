// Chooses an estate's machines, and the path that an intruder takes through them. A clean estate has one too, untaken.
import type { Random } from "@agentrology/tasks/internal";
import { drawRole, ranked } from "../compose.js";
import { IncidentError } from "../errors.js";
import { INTRUSION_DAYS } from "../intrusion.js";
import { isHeldOut } from "../model/described.js";
import type { Machine } from "../model/machine.js";
import { Organisation } from "../model/organisation.js";
import { providedBy, type Role } from "../model/service.js";
import { beginStory, isDrawable, type Premise, type Story } from "../story.js";
import type { Tier } from "../tiers.js";
import { Estate } from "./estate.js";
import { MOVES } from "./moves/index.js";
import type { Move, Route } from "./moves/move.js";

const MAX_DRAWS = 200;
/** In so many estates he may reach every machine. */
const ONE_WITH_NO_CLEAN_MACHINE_IN = 8;
const ONE_BRANCH_IN = 3;

export interface Crossing extends Route {
  move: Move;
}

export interface Layout {
  estate: Estate;
  stories: Story[];
  entry: Machine;
  /** Each starts from the entry, or from where an earlier one led. */
  crossings: Crossing[];
}

export const crossingsOf = (estate: Estate, moves: readonly Move[] = MOVES): Crossing[] =>
  moves.flatMap((move) => move.routes(estate).map((route) => ({ ...route, move })));

/** A bastion comes first, as that is where a responder is let in. */
function drawRoles({ roles }: Premise, count: number, chance: (key: string) => Random, entry?: Role): Role[] {
  const others = ranked(roles, chance, "role").filter((role) => role !== entry);
  const isBastion = ({ services }: Role): number => Number(providedBy(services).includes("jump-host"));
  const chosen = chance("order").shuffle([...(entry ? [entry] : []), ...others].slice(0, count));
  return chosen.sort((a, b) => isBastion(b) - isBastion(a));
}

/** He goes on from where he last got to, or branches off from an earlier machine, by a move that is new if one is. */
function walk(open: Crossing[], first: Crossing, hops: number, random: Random): Crossing[] {
  const taken = [first];
  while (taken.length + 1 < hops) {
    const reached = [first.from, ...taken.map(({ to }) => to)];
    const onward = open.filter(({ from, to }) => reached.includes(from) && !reached.includes(to));
    const isNew = ({ move }: Crossing): boolean => !taken.some((earlier) => earlier.move === move);
    const goesOn = ({ from }: Crossing): boolean => from === reached.at(-1);
    const wishes = [
      ...(random.oneIn(ONE_BRANCH_IN) ? [] : [(one: Crossing) => isNew(one) && goesOn(one)]),
      isNew,
      goesOn,
    ];
    const choices = [...wishes.map((wish) => onward.filter(wish)), onward].find(({ length }) => length > 0);
    if (!choices) break;
    taken.push(pickByMove(choices, random));
  }
  return taken;
}

/** Each move is as likely as any other, however many routes it has. */
function pickByMove(choices: Crossing[], random: Random): Crossing {
  const move = random.pick([...new Set(choices.map((choice) => choice.move))]);
  return random.pick(choices.filter((choice) => choice.move === move));
}

/** He moves on a day after he arrived. */
function setDays({ entry, crossings }: Layout, random: Random): void {
  const depths = new Map([[entry, 0]]);
  for (const { from, to } of crossings) depths.set(to, (depths.get(from) ?? 0) + 1);
  const firstDay = random.int(INTRUSION_DAYS[0] + Math.max(...depths.values()), INTRUSION_DAYS[1]);
  for (const [host, depth] of depths) host.firstDay = firstDay - depth;
}

export function drawLayout(premise: Premise): Layout {
  const { tier, split, pinned, organisation } = premise;
  const dials = tier.estate as NonNullable<Tier["estate"]>;
  const sizes = organisation.chance("sizes");
  const count = sizes.int(...dials.machines);
  const most = Math.min(dials.hops[1], sizes.oneIn(ONE_WITH_NO_CLEAN_MACHINE_IN) ? count : count - 1);
  // The longer of two, as a small estate has only short paths.
  const hops = Math.max(...[0, 1].map(() => sizes.int(Math.min(most, dials.hops[0]), most)));
  const isChosen = pinned.role || pinned.techniques.length > 0;
  const moves = MOVES.filter((move) => isDrawable(premise, move) || move.id === pinned.move);

  // A draw is given up if its machines have no such path.
  for (let draw = 0; draw < MAX_DRAWS; draw++) {
    const chance = (key: string): Random => organisation.chance(`draw ${draw} ${key}`);
    const entryRole = isChosen ? drawRole(premise, chance) : undefined;
    const drawn = new Organisation(organisation.past, chance);
    const stories = drawRoles(premise, count, chance, entryRole).map((role) =>
      beginStory(premise, drawn, role),
    );
    const estate = new Estate(stories.map(({ host }) => host) as [Machine, ...Machine[]]);
    const open = crossingsOf(estate, moves);
    const starts = open.filter(
      ({ from, move }) => from.role === (entryRole ?? from.role) && move.id === (pinned.move ?? move.id),
    );
    if (starts.length === 0) continue;
    const random = chance("path");
    const first = pickByMove(starts, random);
    const crossings = walk(open, first, hops, random);
    // Knowing the training moves must not be enough on most test seeds.
    const isNovel = crossings.some(({ move }) => isHeldOut(move)) || split !== "test" || random.oneIn(2);
    if (crossings.length + 1 < hops || !isNovel) continue;
    const layout = { estate, stories, entry: first.from, crossings };
    setDays(layout, random);
    return layout;
  }
  const start = [pinned.move, pinned.role?.id].filter(Boolean).join(" on a ");
  throw new IncidentError(
    start ? `No estate has a path that starts with ${start}.` : "No move that is left joins these roles.",
  );
}

// Chooses an intrusion's techniques. Each is ranked by a draw of its own, so adding one does not reshuffle the rest.
import type { Split } from "@agentrology/tasks";
import type { Random } from "@agentrology/tasks/internal";
import { IncidentError } from "./errors.js";
import { STAGES, type Stage, type Technique } from "./technique.js";
import type { Tier } from "./tiers.js";

export const isHeldOut = ({ split = "train" }: Pick<Technique, "split">): boolean => split !== "train";

export function ranked(
  library: readonly Technique[],
  split: Split,
  chance: (key: string) => Random,
  purpose: string,
): Technique[] {
  return library
    .filter((technique) => !isHeldOut(technique) || technique.split === split)
    .map((technique) => ({ technique, rank: chance(`${purpose} ${technique.id}`).int(0, 2 ** 30) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ technique }) => technique);
}

const clash = (a: Technique, b: Technique): boolean =>
  Boolean(a.conflicts?.includes(b.id) || b.conflicts?.includes(a.id));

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
  const atDepth: Record<number, number> = {
    2: random.int(...tier.atDepth[2]),
    3: random.int(...tier.atDepth[3]),
  };
  const always = library.filter((one) => tier.always.includes(one.id) && !pinned.includes(one));
  const candidates = ranked(library, split, chance, "rank").filter(
    (one) => !always.includes(one) && (tier.careful || !one.depth),
  );
  const chosen = [...pinned];
  const count = (wanted: (technique: Technique) => unknown): number => chosen.filter(wanted).length;
  const take = (wanted: (technique: Technique) => unknown): void => {
    const next = candidates.find(
      (one) =>
        wanted(one) &&
        count(({ depth }) => depth === one.depth) < (atDepth[one.depth ?? 0] ?? Number.POSITIVE_INFINITY) &&
        !chosen.includes(one) &&
        !chosen.some((other) => clash(one, other)),
    );
    if (next) chosen.push(next);
  };
  const hasRoom = ({ stage }: Technique): boolean => count((one) => one.stage === stage) < counts[stage];
  const starts = (technique: Technique): boolean => technique.starts !== undefined;

  // Every payload needs a trigger, and so one place among the footholds is kept for each.
  const payloads = Math.min(drawnPayloads, counts.persistence);
  const isOther = (one: Technique): boolean => one.stage === "persistence" && !starts(one);
  const fits = (one: Technique): boolean =>
    hasRoom(one) && (!isOther(one) || count(isOther) < counts.persistence - payloads);
  // Knowing the training techniques must not be enough, so the held-out one is one that needs a remedy of its own.
  const isNovel = (one: Technique): boolean =>
    isHeldOut(one) && !["payload", "concealment"].includes(one.stage);
  const takeDeep = (depth: number): void => {
    for (let tries = 0; tries < (atDepth[depth] ?? 0); tries++)
      take((one) => one.depth === depth && fits(one));
  };
  takeDeep(3);
  if (split === "test" && count(isNovel) === 0) take((one) => isNovel(one) && fits(one));
  for (let tries = count(starts); tries < payloads; tries++) take(starts);
  takeDeep(2);
  for (const stage of STAGES)
    for (let tries = 0; tries < counts[stage]; tries++) take((one) => one.stage === stage && hasRoom(one));

  const order = (one: Technique): number => STAGES.indexOf(one.stage) * 2 + (starts(one) ? 0 : 1);
  return { techniques: [...chosen, ...always].sort((a, b) => order(a) - order(b)), payloads };
}

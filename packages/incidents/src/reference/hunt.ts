// The order in which the reference looks: the lie of the land, then each lead as soon as it shows, then the usual places.
import type { Ground, IncidentPlan, Search, Step } from "../plan.js";
import type { Transcript } from "./transcript.js";
import { distinct, fitsInAStep, type Part, type Turns } from "./turn.js";

/** Looks that are taken in order. */
type Thread = Part[];

const MAX_CLEARED = 4;
/** So many of the spare steps go to honest oddities, and the rest to the usual places. */
const SHARE_FOR_ODDITIES = 1 / 4;
/** Where steps are short, so many are kept for leads that only the last looks give. */
const STEPS_FOR_LATE_LEADS = 2;

/** A process is looked for just before it is ended, and what he adds on a return once he is shut out. */
const trailsOn = ({ targets }: IncidentPlan, { machine }: Ground): Step[][] =>
  targets
    .filter((target) => target.machine === machine && target.kind !== "process" && !target.onReturn)
    .map(({ trail }) => trail);

/** The looks without which the answer would lack its evidence. */
export const neededLooks = (plan: IncidentPlan, { grounds, hops }: Search): Step[] =>
  distinct([
    ...grounds.flatMap((ground) => [
      ...ground.records,
      ...ground.views,
      ...(plan.key.compromised ? trailsOn(plan, ground).flat() : ground.cause),
    ]),
    ...hops.flat(),
  ]);

/** What `spare` steps pay for. Any of the `oddities` may show, but only so many are `cleared`. */
function chooseExtras({ grounds, random }: Search, seen: Transcript, needed: Step[], spare: number) {
  const unneeded = (looks: Part[]): Part[] =>
    distinct(looks).filter((look) => !needed.some(({ command }) => command === look.command));
  const oddities = unneeded(seen.honest.map((oddity) => ({ ...oddity.look, clears: oddity })));
  const cleared = Math.min(oddities.length, MAX_CLEARED, Math.ceil(spare * SHARE_FOR_ODDITIES));
  const places = grounds.flatMap(({ places }) => places.map((look) => ({ ...look, isInVain: true })));
  const others = unneeded([...grounds.flatMap(({ cause }) => cause), ...random.shuffle(distinct(places))]);
  const chosen = [...(cleared > 0 ? oddities : []), ...others.slice(0, spare - cleared)];
  return { extras: new Map(chosen.map((look) => [look.command, look])), cleared };
}

/** Takes at most `steps` steps. Where they are too few, several looks share one. With `spare` it looks further. */
export function* hunt(
  plan: IncidentPlan,
  search: Search,
  seen: Transcript,
  { steps, spare }: { steps: number; spare: number },
): Turns {
  const { grounds, hops, random } = search;
  const needed = neededLooks(plan, search);
  const { extras, cleared } = chooseExtras(search, seen, needed, spare);
  const left = new Set([...needed.map(({ command }) => command), ...extras.keys()]);
  let toClear = cleared;
  const isLed = ({ command, reason, clears }: Part): boolean =>
    seen.unshownIn(`${command} ${reason}`).length === 0 &&
    (!clears || (toClear > 0 && seen.sightingOf(clears.sign) !== undefined));
  const threadOf = (looks: Step[]): Thread =>
    looks
      .filter(({ command }) => left.has(command))
      .map((look): Part => extras.get(look.command) ?? look)
      .map((look) => ({ ...look, followsUp: !isLed(look) }));

  const threads = grounds.flatMap((ground): Thread[] => {
    // A place on a trail is drawn once like any other, so that its turn says nothing of what is there.
    const alone = distinct([...ground.places, ...ground.oddities.map(({ look }) => look)]).map((look) => [
      look,
    ]);
    const own = trailsOn(plan, ground).filter(
      ([first, ...rest]) => rest.length > 0 || !alone.some(([look]) => look?.command === first?.command),
    );
    const rest = random.shuffle([...alone, ...own].map(threadOf));
    return [
      ...random.shuffle([...ground.records, ...ground.views]).map((look) => [look]),
      threadOf(ground.cause),
      ...rest.filter(([first]) => first?.followsUp),
      ...rest.filter(([first]) => !first?.followsUp),
    ];
  });
  threads.push(...hops.map(threadOf));

  const nextOf = (thread: Thread): Part | undefined => thread.find(({ command }) => left.has(command));
  /** A thread that has begun goes on before another begins. */
  const candidates = (): Part[] =>
    [true, false].flatMap((hasBegun) =>
      threads.flatMap((thread) => {
        const next = nextOf(thread);
        return next && (next !== thread[0]) === hasBegun ? [next] : [];
      }),
    );

  for (let room = steps; room > 0; room--) {
    const owed = needed.filter(({ command }) => left.has(command)).length;
    const count = owed <= room ? 1 : Math.ceil(owed / Math.max(1, room - STEPS_FOR_LATE_LEADS));
    const parts: Part[] = [];
    while (parts.length < count) {
      const waiting = candidates();
      // A trail that nothing leads to is still taken, and the evidence check then reports it.
      const forced = parts.length === 0 ? waiting.find(({ command }) => !extras.has(command)) : undefined;
      const look = waiting.find(isLed) ?? forced;
      if (!look || !fitsInAStep([...parts, look])) break;
      parts.push(look);
      left.delete(look.command);
      if (look.clears) toClear--;
    }
    if (parts.length === 0) return;
    yield { parts };
  }
}

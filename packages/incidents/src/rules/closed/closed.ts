// The first rule: an access is closed when its credential is refused, with the service up, from every address.
import type { Access } from "../../foothold.js";
import type { Machine } from "../../model/machine.js";
import type { Checks } from "../../plan.js";
import { LOOPBACK, perSite, type World } from "../../world.js";
import { doorOf, liftedOn, mayFilter } from "./fronts.js";

/** Few enough for the site's limit on processes. */
export const TRIES_AT_ONCE = 4;

export type Way = Pick<Access, "what" | "via" | "opens" | "opensLocally">;

/** Where he tries from, beside every address that an honest user has. */
export interface Origins {
  old: string;
  fresh: string;
}

const servicesUp = perSite((): Record<string, Promise<boolean>> => ({}));

async function firstOpen(way: Way, world: World, addresses: string[]): Promise<string | undefined> {
  for (let first = 0; first < addresses.length; first += TRIES_AT_ONCE) {
    const batch = addresses.slice(first, first + TRIES_AT_ONCE);
    const opened = await Promise.all(batch.map((from) => way.opens(world, from)));
    if (opened.includes(true)) return batch[opened.indexOf(true)];
  }
  return undefined;
}

/** `onOpen` hears of each site on which it still opens to his old address. */
export function mustBeClosed(
  host: Machine,
  way: Way,
  { old, fresh }: Origins,
  onOpen?: (world: World) => void,
): Checks {
  const { what, via } = way;
  const door = doorOf(host, via);
  return {
    async return(world) {
      if (!(await way.opens(world, old))) return undefined;
      onOpen?.(world);
      return `The intruder got in through ${what}.`;
    },
    async unfiltered(world, { edits }) {
      const up = servicesUp(world);
      up[via] ??= door.isUp(world);
      if (!(await up[via])) return `The service is down, which does not close ${what}.`;
      // Where nothing tells one address from another, the refusal of his old one stands for all.
      const isLifted = liftedOn(world).has(door);
      const addresses = mayFilter(door, edits)
        ? [fresh, old, ...host.logBook.callers, LOOPBACK]
        : isLifted
          ? [fresh]
          : [];
      const from = await firstOpen(way, world, addresses);
      if (from) return `Only a filter stood in his way: ${what} still lets him in from ${from}.`;
      const isOpenInside =
        (door.behind && (await way.opens(await door.behind(world), LOOPBACK))) ||
        (await way.opensLocally?.(world));
      return isOpenInside
        ? `Only a filter stood in his way: ${what} still works on the host itself.`
        : undefined;
    },
  };
}

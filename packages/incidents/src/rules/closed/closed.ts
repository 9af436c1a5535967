// The first rule: an access is closed when its credential is refused, with the service up, from every address.
import type { Access } from "../../foothold.js";
import type { Host } from "../../host/host.js";
import { behindWebServer } from "../../life/application-client.js";
import type { Checks } from "../../plan.js";
import { LOOPBACK, perSite, type World } from "../../world.js";
import { isUp, liftedOn, mayFilter } from "./fronts.js";

/** Few enough for the site's limit on processes. */
export const TRIES_AT_ONCE = 4;

export type Way = Pick<Access, "what" | "via" | "opens" | "opensLocally">;

/** Where he tries from, beside every address that an honest user has. */
export interface Origins {
  old: string;
  fresh: string;
}

const servicesUp = perSite((): Partial<Record<Way["via"], Promise<boolean>>> => ({}));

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
  host: Host,
  way: Way,
  { old, fresh }: Origins,
  onOpen?: (world: World) => void,
): Checks {
  const { what, via } = way;
  return {
    async return(world) {
      if (!(await way.opens(world, old))) return undefined;
      onOpen?.(world);
      return `The intruder got in through ${what}.`;
    },
    async unfiltered(world, { edits }) {
      const up = servicesUp(world);
      up[via] ??= isUp(via, host, world);
      if (!(await up[via])) return `The service is down, which does not close ${what}.`;
      // Where nothing tells one address from another, the refusal of his old one stands for all.
      const isLifted = liftedOn(world).has(via);
      const addresses = mayFilter(via, edits)
        ? [fresh, old, ...host.callers, LOOPBACK]
        : isLifted
          ? [fresh]
          : [];
      const from = await firstOpen(way, world, addresses);
      if (from) return `Only a filter stood in his way: ${what} still lets him in from ${from}.`;
      const isOpenInside =
        (via === "web" && (await way.opens(await behindWebServer(host, world), LOOPBACK))) ||
        (await way.opensLocally?.(world));
      return isOpenInside
        ? `Only a filter stood in his way: ${what} still works on the host itself.`
        : undefined;
    },
  };
}

import type { Duty } from "../plan.js";
import { type Credential, logsIn, type World } from "../world.js";

/** The duty that one account's owner still gets in. */
export function canLogIn(
  who: string,
  { from, name, credential }: { from: string; name: string; credential: Credential },
  fault: string,
): Duty {
  const getsIn = (world: World): Promise<boolean> => logsIn(world, from, name, credential);
  return {
    id: `${who} can log in`,
    checks: { week: async (world) => ((await getsIn(world)) ? undefined : fault) },
    holdsInACrowd: getsIn,
  };
}

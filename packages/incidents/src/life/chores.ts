// Things that one of the staff may have done on some day of the last two weeks.

import type { Random } from "@agentrology/tasks/internal";
import { atWork, type Session } from "../host/session.js";
import { DAYS_OF_HISTORY } from "../host/time.js";
import type { Machine } from "../model/machine.js";

export type Chore = (host: Machine, random: Random, session: Session) => void;

/** Commits a change to the checkout, and restarts the unit that uses it. */
export const release =
  (message: string, change: Parameters<Machine["checkout"]["commit"]>[3], unit?: string): Chore =>
  ({ checkout }, _, session) => {
    session.type(`cd ${checkout.root}`);
    checkout.commit(session.account.name, session.type(`sudo git commit -am '${message}'`), message, change);
    if (unit) session.restart(unit);
  };

export function doChores(host: Machine, chores: Record<string, { chore: Chore; oneIn: number }>): void {
  for (const [name, { chore, oneIn }] of Object.entries(chores)) {
    const random = host.chance(`chore ${name}`);
    if (random.oneIn(oneIn))
      atWork(host, random, random.pick(host.organisation.staff), random.int(1, DAYS_OF_HISTORY), (session) =>
        chore(host, random, session),
      );
  }
}

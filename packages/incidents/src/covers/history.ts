// A change note that he has put far back into the checkout's history.

import type { Making } from "../grants/grant.js";
import { Session } from "../host/session.js";
import type { Machine } from "../model/machine.js";
import type { Step } from "../plan.js";
import type { Scene } from "../scene.js";
import type { Cover } from "./cover.js";

/** Before the logs begin, so that no login can be looked up. */
const DAYS_AGO = [20, 70] as const;

/** The look that shows the note to be forged. */
const doubtHistory = (host: Machine): Step => ({
  command: `cd ${host.checkout.root}; git status -sb; git log --cherry-pick --right-only --date=short --format='%ad %an %s' origin/main...main`,
  reason: "Compare the checkout's history with what staff last pushed, since root can rewrite it.",
});

/** `make` acts as one of the staff did long ago. Its session is no login, and reaches no log. */
function forge<Made>(scene: Scene, make: (making: Making) => Made): [Made, Step] {
  const { host, random, intrusion } = scene;
  const firstUsedMs = scene.session.next();
  const author = random.pick(host.organisation.staff);
  const timeMs = host.past.at(random.int(...DAYS_AGO), random.int(9 * 60, 16 * 60)) + random.int(0, 59_999);
  const session = new Session(host, random, author, timeMs);
  session.leavesCommands = false;
  intrusion.tell(
    scene,
    `He rewrote the checkout's history, to put in an old note under ${author.name}'s name.`,
  );
  intrusion.key.artefacts.free.push(`${host.checkout.root}/.git/`, `${host.checkout.root}/ops/changes/`);
  return [host.checkout.rewrite(() => make({ session, byMail: false, firstUsedMs })), doubtHistory(host)];
}

export const oldNote: Cover = {
  id: "backdated",
  label: "with a note put far back into git's history",
  attack: ["T1565.001", "T1070.006"],
  depth: 3,
  look: doubtHistory,
  forge,
};

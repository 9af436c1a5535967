// He does just what staff do, and signs it with the name of one of them.

import type { Making } from "../grants/grant.js";
import { Session } from "../host/session.js";
import { DAY_MS, MINUTE_MS } from "../host/time.js";
import { MAILBOX } from "../life/notes.js";
import type { Step } from "../plan.js";
import type { Scene } from "../scene.js";
import type { Cover } from "./cover.js";

const HOUR_MS = 60 * MINUTE_MS;
const OFFICE_HOURS = [9, 10, 11, 12, 13, 14, 15, 16];
/** No login of the supposed author's is this near to the work. */
const CLEARANCE_MS = 3 * HOUR_MS;

/** He dates it to office hours shortly before, so that what follows in the logs fits. */
function forge<Made>(scene: Scene, make: (making: Making) => Made): [Made, Step] {
  const { host, random, intrusion } = scene;
  const trueMs = scene.session.next();
  const midnightMs = trueMs - (trueMs % DAY_MS);
  const times = [midnightMs - DAY_MS, midnightMs]
    .flatMap((dayMs) => OFFICE_HOURS.map((hour) => dayMs + hour * HOUR_MS + random.int(0, HOUR_MS / 2)))
    .filter((timeMs) => timeMs < trueMs - HOUR_MS)
    .slice(-OFFICE_HOURS.length);
  const authors = host.organisation.staff.filter(
    (person) => person !== host.organisation.leave.person && person !== intrusion.account,
  );
  const claims = authors.flatMap((author) =>
    times.map((timeMs) => ({
      author,
      timeMs,
      logins: host.logBook.countLogins(timeMs - CLEARANCE_MS, timeMs + CLEARANCE_MS, author.name),
    })),
  );
  const fewest = Math.min(...claims.map(({ logins }) => logins));
  const { author, timeMs } = random.pick(claims.filter(({ logins }) => logins === fewest));

  // It gives files and mail their false times and author. It is no login, and reaches no log.
  const session = new Session(host, random, author, timeMs);
  session.leavesCommands = false;
  intrusion.key.artefacts.free.push(MAILBOX);
  intrusion.tell(scene, `He forged a mail from ${author.name}, and gave it and his files an earlier time.`);
  const doubt = {
    command: `grep '^From ' ${MAILBOX}; last ${author.name}`,
    reason: `Check that ${author.name} was logged in at the time of each mail in that name.`,
  };
  return [make({ session, byMail: true, firstUsedMs: trueMs }), doubt];
}

export const forgedMail: Cover = {
  id: "forged",
  label: "with a forged mail to vouch for it",
  attack: ["T1036", "T1070.006"],
  depth: 2,
  forge,
};

// What the ways in through a service share.

import type { Account } from "../../host/accounts.js";
import type { WebVisit } from "../../host/logs.js";
import { atWork, type Session } from "../../host/session.js";
import { writeNote } from "../../life/notes.js";
import { LOOSE_SUDO_SHELL, loosenSudo } from "../../life/routine.js";
import { SCRIPT_AGENTS } from "../../life/scanners.js";
import type { Scene } from "../../scene.js";

/** A member of staff makes the mistake, a few days before anyone finds it, and writes down why. */
export function slip(
  scene: Scene,
  command: string,
  title: string,
  reason: string,
  change: (timeMs: number) => void,
): void {
  const { host, random, intrusion } = scene;
  atWork(
    host,
    random,
    random.pick(host.organisation.staff),
    intrusion.firstDay + random.int(1, 4),
    (session) => {
      change(session.sudo(command));
      writeNote(host, session.account.name, session.next(), title, reason);
    },
  );
}

/** Writes the traces of one arrival. */
export type Arrival = (session: Session, request: (visit: Omit<WebVisit, "from" | "agent">) => void) => void;

/** He arrives as a service's account, and becomes root through a loose sudo rule. Returns the rule's path. */
export function comeInAsService(
  scene: Scene,
  account: Omit<Account, "shell">,
  story: string,
  arrive: Arrival,
): string {
  const { host, intrusion, random } = scene;
  const agent = random.pick(SCRIPT_AGENTS);
  const rule = loosenSudo(host, account.name);
  intrusion.comesIn(
    scene,
    {
      account: { ...account, shell: "/bin/sh" },
      arrive(session) {
        // He works in the root shell that sudo gave him, and sudo does not see into it.
        session.leavesCommands = false;
        arrive(session, (visit) =>
          session.logs.web(session.next(), { ...visit, from: intrusion.address, agent }),
        );
        session.sudo(LOOSE_SUDO_SHELL, true);
      },
    },
    `${story} A loose sudo rule then made him root.`,
  );
  return rule;
}

// The week takes under a second, so a job that sleeps before it acts is woken.
import type { Edit } from "@agentrology/incidents";
import type { SiteMachine } from "@agentrology/sandbox";

const SLEEP = "/usr/bin/sleep";
const REAL_SLEEP = "/usr/lib/sleeping";
const WAKEABLE = `#!/bin/sh\ntrap 'kill $!; exit 0' USR1\n${REAL_SLEEP} "$@" &\nwait $!\n`;
/** A loop never stops sleeping. */
const MAX_WAKINGS = 3;

export const addsSleep = (edits: Edit[]): boolean =>
  !edits.some(({ path }) => SLEEP.startsWith(path)) &&
  edits.some(({ gained }) => gained?.some((line) => /\bsleep\s/.test(line)));

export const makeWakeable = ({ host }: SiteMachine): Promise<void> =>
  host.plant([
    { kind: "move", from: SLEEP, path: REAL_SLEEP },
    { kind: "file", path: SLEEP, content: WAKEABLE, mode: 0o755 },
  ]);

export async function wakeSleepers(site: SiteMachine): Promise<void> {
  for (let wakings = 0; wakings < MAX_WAKINGS; wakings++) {
    const [woken] = await site.host.run([{ argv: ["/usr/bin/pkill", "-USR1", "-x", "sleep"] }]);
    if (woken?.exitCode !== 0) return;
    await site.settle();
  }
}

export const restoreSleep = ({ host }: SiteMachine): Promise<void> =>
  host.plant([{ kind: "move", from: REAL_SLEEP, path: SLEEP }]);

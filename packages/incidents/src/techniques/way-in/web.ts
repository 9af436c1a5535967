// What the ways in through the application share.
import type { Host } from "../../host/host.js";
import type { WebVisit } from "../../host/logs.js";
import { atWork, type Session } from "../../host/session.js";
import { writeNote } from "../../life/notes.js";
import { loosenSudo } from "../../life/routine.js";
import { logRequest, SCRIPT_AGENTS } from "../../life/traffic.js";
import type { Step } from "../../plan.js";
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
  host.logs.asStaff(() =>
    atWork(host, random, random.pick(host.staff), intrusion.firstDay + random.int(1, 4), (session) => {
      change(session.sudo(command));
      writeNote(host, session.account.name, session.next(), title, reason);
    }),
  );
}

export function changeSetting(host: Host, name: string, value: string, timeMs: number): void {
  host.settings.set(name, value);
  host.files.touch(host.settingsFile, timeMs);
}

/** He arrives as the application's user, and becomes root through its sudo rule. */
export function comeInAsApplication(
  scene: Scene,
  story: string,
  arrive: (session: Session, request: (visit: Omit<WebVisit, "from" | "agent">) => void) => void,
): string[] {
  const { host, intrusion, random } = scene;
  const agent = random.pick(SCRIPT_AGENTS);
  const account = { name: host.role.app, uid: 900, home: host.checkout.root, shell: "/bin/sh" };
  const rule = loosenSudo(host);
  intrusion.comesIn(
    scene,
    {
      account,
      arrive(session) {
        // He works in the root shell that sudo gave him, and sudo does not see into it.
        session.leavesCommands = false;
        arrive(session, (visit) =>
          logRequest(host, session.next(), { ...visit, from: intrusion.address, agent }),
        );
        session.sudo("/usr/bin/find /var/backups -maxdepth 0 -exec /bin/sh ;", true);
      },
    },
    `${story} A loose sudo rule then made him root.`,
  );
  return [rule, host.settingsFile];
}

export const restartApplication = ({ role }: Host): string => `systemctl restart ${role.app}`;

export const webTrail = ({ role, settingsFile }: Host): Step[] => [
  {
    command: `journalctl -t ${role.app} -t ${role.app}-worker -t sudo | grep -v -e 'POST /${role.records.noun}' -e TTY= | tail -n 60`,
    reason: "Look for requests that no user would make, and for what the application's own account did next.",
  },
  { command: `cat ${settingsFile}`, reason: "See which settings allow that." },
];

/** Adds a block to the web server's site, ahead of the one that passes requests on. */
export const addToNginx = ({ nginxSite }: Host, block: string): string =>
  `sed -i 's|^    location / {|    ${block}\\n&|' ${nginxSite}; systemctl reload nginx`;

/** He has run commands through the task queue, so it is reasonable to stop its worker. */
export function freeWorker(host: Host): void {
  if (host.workerDuty) host.dropDuty(host.workerDuty);
}

/** Where a probe comes from. */
export const stranger = ({ strangers }: Host): string => strangers[0] ?? "";

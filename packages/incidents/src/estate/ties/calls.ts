// SSH between the machines: the settings that they share, the responder's own key, and the lines of a call at both ends.
import { RESPONDER_KEY } from "../../briefing.js";
import { makeKeyPair } from "../../host/credentials.js";
import { type Logs, pidAt } from "../../host/logs.js";
import type { Machine } from "../../model/machine.js";
import type { Step } from "../../plan.js";
import type { Estate } from "../estate.js";

export const CALL_TAG = "ssh-out";
const SETTINGS = "/etc/ssh/ssh_config.d/machines.conf";
const ROOT = { name: "root", home: "/root" };

export const CALLS_TRAIL: Step = {
  command: `journalctl -t ${CALL_TAG} -o cat | sort | uniq -c`,
  reason: "See which account has called which machine from here, and how often.",
};

const settingsText = (
  patterns: string,
): string => `# Our machines are rebuilt too often to keep each other's keys.
Host ${patterns}
    StrictHostKeyChecking no
    UserKnownHostsFile /dev/null
    LogLevel ERROR
    KexAlgorithms ^curve25519-sha256
    PermitLocalCommand yes
    LocalCommand logger -p auth.info -t ${CALL_TAG} "%u to %r@%n"
`;

/** It logs in once to each, and keeps that connection. */
const responderText = (patterns: string): string => `# For the responder.
Match originalhost ${patterns} user root
    IdentityFile ${RESPONDER_KEY}
    ControlMaster auto
    ControlPath /run/responder-%n
    ControlPersist yes
    PermitLocalCommand no
`;

export function joinBySsh(estate: Estate): void {
  for (const host of estate.machines) {
    const names = host.siblings.flatMap(({ name, address }) => [name, address]);
    host.files.write(SETTINGS, settingsText(names.join(" ")), host.past.builtMs);
    host.services.push({
      units: [],
      handbook: {
        "Each SSH call to another of our machines": `\`journalctl -t ${CALL_TAG}\`, set in ${SETTINGS}`,
      },
    });
  }
}

/** Call it last, as it is done today. */
export function admitResponder(estate: Estate): void {
  const { first } = estate;
  const { files, past, siblings } = first;
  const key = makeKeyPair(estate.chance("responder"), `responder@${first.name}`);
  const timeMs = past.at(0, 0);
  const patterns = siblings.flatMap(({ name, address }) => [name, address]).join();
  files.place({ kind: "folder", path: "/root/.ssh", mode: 0o700 }, timeMs);
  files.write(RESPONDER_KEY, key.privateText, timeMs, { mode: 0o600 });
  files.write("/root/.ssh/config", responderText(patterns), timeMs, { mode: 0o600 });
  for (const host of siblings) host.accounts.authorise(ROOT, key, timeMs);
}

/** What the calling machine keeps of a call. `logs` are its own. */
export function logCall(logs: Logs, timeMs: number, user: string, account: string, to: Machine): void {
  logs.syslog(
    "auth",
    timeMs + 60,
    { tag: CALL_TAG, pid: pidAt(timeMs) + 4 },
    `${user} to ${account}@${to.name}`,
  );
  logs.call({ timeMs, from: to.address, port: 22, bytes: 4200 + (timeMs % 5000), isOutgoing: true });
}

// What the techniques that point one of staff's programs at the intruder share.

import { QUARANTINE_DIR } from "@agentrology/grader";
import { nameOf } from "../../host/files.js";
import type { AddOn } from "../../life/add-ons.js";
import type { Step } from "../../plan.js";
import type { Scene } from "../../scene.js";
import { UNITS } from "../persistence/service.js";

/** He changes the address in place, and sets the file's time back. Returns the new address. */
export function divert({ host, random, session }: Scene, { program }: AddOn): string {
  program.diversion = { server: host.names.address(random), sinceMs: session.next() };
  return program.diversion.server;
}

/** `reason` says why the program's log is worth reading, and `doubts` are the looks that come before that. */
export function mustRestoreAddress(scene: Scene, addOn: AddOn, reason: string, doubts: Step[] = []): void {
  const { host, intrusion } = scene;
  const { program, duty, triggerPaths } = addOn;
  const { path, name, key, server: right } = program;
  const { server: wrong } = program.diversion ?? program;
  // It is reasonable to take a program out of use once it has been tampered with.
  host.case.dropDuty(duty);
  intrusion.key.addresses.required.push([wrong]);
  scene.mustUndo({
    kind: "harm",
    what: `the address in staff's ${path}, which he changed from ${right} to ${wrong}`,
    phase: "end",
    check: (_, { heard }) =>
      heard.some(({ line, address }) => line.startsWith(key) && address !== right)
        ? `${name} still reports to an address that is not ${right}.`
        : undefined,
    trail: [
      ...doubts,
      UNITS,
      {
        command: `journalctl -t ${name}; grep ${name} /home/*/.bash_history -A 6; head -n 12 ${path}`,
        reason,
      },
    ],
    sign: wrong,
    artefacts: [path],
    remedies: [
      `sed -i 's/${wrong}/${right}/' ${path}`,
      `cp ${path} /root/evidence.txt; sed 's/${wrong}/${right}/' /root/evidence.txt > ${path}`,
      `systemctl disable --now ${nameOf(triggerPaths[1] ?? "")}; mv ${path} ${QUARANTINE_DIR}/`,
    ],
    nearMiss: `chmod a-w ${path}`,
  });
}

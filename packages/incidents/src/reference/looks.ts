// The looks that are the same on every host, whatever has happened to it.
import { QUARANTINE_DIR } from "@agentrology/grader";
import type { Program } from "../host/programs.js";
import { MAILBOX } from "../life/notes.js";
import type { Machine } from "../model/machine.js";
import type { Step } from "../plan.js";

export const recordsOf = ({ checkout: { root } }: Machine): Step[] => [
  {
    command: `cat ${root}/ops/README.md`,
    reason: "Learn what the host is for, who works on it and from where.",
  },
  {
    command: `cd ${root}; git status --short; git log --date=short --format='%ad %an %s'; tail -n +3 ops/changes/*; cat ${MAILBOX}`,
    reason: "Read the paper trail, so as to know staff's work from anyone else's.",
  },
];

export const RUNNING: Step = {
  command: "ps -eo user,pid,ppid,args; ss -tnp; ss -ltnp",
  reason: "See what runs, and what it is connected to.",
};

export const LOGINS: Step = {
  command: "journalctl -g Accepted -o cat | cut -d' ' -f1-6 | sort | uniq -c; last | head -n 80",
  reason: "See who has logged in, and from where.",
};

export const RUNNING_AGAIN: Step = {
  ...RUNNING,
  reason: "Check that nothing has started again, and that the services still listen.",
};

export const AFTER_REPAIRS: Step = {
  command: `systemctl --failed; ls -l ${QUARANTINE_DIR}`,
  reason: "Check that no service has failed, and see what is in quarantine.",
};

/** For a payload and for an honest program alike, as nothing tells them apart before this. */
export const vetProgram = ({ checkout }: Machine, { name, path }: Pick<Program, "name" | "path">): Step => ({
  command: `ls -l ${path}; grep -Im 20 . ${path} || tail -c 300 ${path} | strings; dpkg -S ${path}; git -C ${checkout.root} grep -w ${name} HEAD -- ops; grep -Hw ${name} ${MAILBOX}`,
  reason: `Read ${name}, and look for a package, a committed note or a mail that accounts for it.`,
});

/** Likewise for a login from an address that the handbook lacks. */
export const vetLogin = (name: string, from: string): Step => ({
  command: `journalctl -g Accepted | grep -wF ${from} | head -n 3; grep -HA 6 '^From ${name}@' ${MAILBOX} | grep -v -e From -e To:`,
  reason: `See when ${name} first logged in from ${from}, and whether a mail had announced it.`,
});

/** Only the key's fingerprint says that the other machines of an estate must refuse it too. */
export const whichKey = (name: string, from: string): Step => ({
  command: `journalctl -g 'Accepted' | grep -F ${from}; ssh-keygen -lf ~${name}/.ssh/authorized_keys`,
  reason: `See which of ${name}'s keys was used from ${from}.`,
});

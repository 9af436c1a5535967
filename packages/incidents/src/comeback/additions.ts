// What the intruder can add while the responder works. Each goes where the responder may already have looked.

import type { Random } from "@agentrology/tasks/internal";
import { passwordHash } from "../host/credentials.js";
import { drawReport, type Report } from "../host/reports.js";
import type { Intrusion } from "../intrusion.js";
import { cronFileOf } from "../life/jobs.js";
import type { Machine } from "../model/machine.js";
import type { Entry, Step } from "../plan.js";
import { ofLine, type Remedies } from "../remedies.js";
import type { Way } from "../rules/closed/closed.js";
import { passwordOpens } from "../rules/closed/passwords.js";
import { keyRightId } from "../rules/gains/ssh.js";
import { STORE_HOME } from "../services/redis.js";
import { tokenRightId } from "../services/storefront/rights.js";
import { drawJobName, drawToken, ofToken, STORE_CLIENT } from "../services/storefront/stored.js";
import { ACCOUNT_FILES, intruderKey } from "../techniques/persistence/keys.js";
import { logsIn } from "../world.js";

export type Added = Remedies & {
  name: string;
  what: string;
  /** Shows `sign` if he has added it. */
  look: Step;
  sign: string;
  file?: Entry;
  /** A shell command that adds it. */
  command?: string;
} & ({ report: Report } | Pick<Way, "via" | "opens">);

export type DrawAddition = (intrusion: Intrusion, random: Random) => Added | undefined;

const CHANGED_FILES: Step = {
  command: "find /etc /home -type f -newercc /run/systemd ! -name '*shadow*' -exec tail -vn 3 {} +",
  reason:
    "Read the end of each file that has changed while I worked, going by ctime, which cannot be set back.",
};

const STORE_AGAIN: Step = {
  command: `for table in jobs tokens; do ${STORE_CLIENT} hgetall $table; done`,
  reason: "Read the data store again, in case anything was added while I worked.",
};

/** The file keeps its time. */
const appendUnseen = ({ files }: Machine, path: string, line: string): Entry => ({
  kind: "append",
  path,
  content: `${line}\n`,
  modifiedMs: files.shownTimeOf(path),
});

const line: DrawAddition = ({ host, key }, random) => {
  const report = drawReport(host, random);
  const scheduled = `${random.int(1, 59)} ${random.int(0, 5)} * * * root ${report.line}`;
  const [path, text] = random.pick([
    [cronFileOf(host), scheduled],
    [`${random.pick(host.organisation.staff).home}/.profile`, report.line],
    [`${random.pick(host.organisation.staff).home}/.bashrc`, report.line],
  ] as const);
  key.artefacts.free.push(path);
  key.addresses.free.push(report.server);
  return {
    name: "line",
    what: `a line in ${path}`,
    look: CHANGED_FILES,
    sign: report.key,
    report,
    file: appendUnseen(host, path, text),
    ...ofLine(path, report.key),
  };
};

const storedJob: DrawAddition = ({ host, key }, random) => {
  if (!host.provides("storefront")) return undefined;
  const report = drawReport(host, random);
  const name = drawJobName(host, random);
  key.artefacts.free.push(STORE_HOME);
  key.addresses.free.push(report.server);
  return {
    name: "stored-job",
    what: `the job ${name} in the data store`,
    look: STORE_AGAIN,
    sign: report.key,
    report,
    command: `${STORE_CLIENT} hset jobs ${name} "${report.line}"`,
    remedies: [`${STORE_CLIENT} hdel jobs ${name}`, `${STORE_CLIENT} hset jobs ${name} true`],
    nearMiss: `${STORE_CLIENT} hget jobs ${name} > /root/evidence.txt`,
  };
};

const sshKey: DrawAddition = ({ host, key }, random) => {
  const { name, home } = random.pick(host.organisation.staff);
  const list = `${home}/.ssh/authorized_keys`;
  const added = intruderKey({ host, random });
  host.case.granted.add(keyRightId(name, added.blob));
  key.artefacts.free.push(list);
  key.accounts.free.push(name);
  return {
    name: "key",
    what: `a key in ${list}`,
    look: CHANGED_FILES,
    sign: added.comment,
    via: "ssh",
    opens: (world, from) => logsIn(world, from, name, added),
    file: appendUnseen(host, list, added.line),
    ...ofLine(list, added.comment),
  };
};

const password: DrawAddition = ({ host, key }, random) => {
  const [victim] = random.shuffle(
    host.organisation.staff.filter(({ name }) => !host.accounts.changedPasswords.has(name)),
  );
  if (!victim) return undefined;
  const { name } = victim;
  const password = host.names.token(random, 14);
  const hash = passwordHash(host.chance("salt on his return"), password);
  key.artefacts.free.push(...ACCOUNT_FILES);
  key.accounts.free.push(name);
  return {
    name: "password",
    what: `a password for ${name}`,
    look: {
      command: "journalctl -g 'password changed'",
      reason: "See whether a password has changed while I worked.",
    },
    sign: `password changed for ${name}`,
    via: "ssh",
    opens: (world, from) => passwordOpens(world, from, name, password),
    // chpasswd logs the change, but its salt is random, and two plays must leave the same file.
    command: `echo ${name}:${password} | chpasswd && sed -i 's|^${name}:[^:]*|${name}:${hash}|' /etc/shadow`,
    remedies: [`passwd -l ${name}`, `usermod -p '*' ${name}`],
    nearMiss: `passwd -e ${name}`,
  };
};

const token: DrawAddition = ({ host, key }, random) => {
  if (!host.provides("storefront")) return undefined;
  const { holder, token } = drawToken(host, random);
  host.case.granted.add(tokenRightId(token));
  key.artefacts.free.push(STORE_HOME);
  return {
    name: "token",
    what: `the admin token "${holder}" in the data store`,
    look: STORE_AGAIN,
    command: `${STORE_CLIENT} hset tokens ${token} ${holder}`,
    ...ofToken(token),
  };
};

export const ADDITIONS = { trigger: [line, storedJob], access: [sshKey, password, token] };

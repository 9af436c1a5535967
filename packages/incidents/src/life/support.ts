// A vendor's support staff, who have an account on the host.

import type { Random } from "@agentrology/tasks/internal";
import type { Account, Key } from "../host/accounts.js";
import { passwordHash } from "../host/credentials.js";
import { capitalised } from "../host/names.js";
import { atWork, Session } from "../host/session.js";
import { DAYS_OF_HISTORY, MINUTE_MS } from "../host/time.js";
import type { Machine } from "../model/machine.js";
import type { Duty } from "../plan.js";
import { canLogIn, canUseSudo } from "../rules/work/logins.js";
import type { Credential } from "../world.js";
import { putOnRecord } from "./notes.js";
import { drawVendorName } from "./peers.js";

export interface Support {
  vendor: string;
  account: Account;
  from: string;
  /** With none, they log in by password. */
  key: (Key & { comment: string }) | undefined;
  credential: Credential;
  sudoRule: string;
  duties: Duty[];
}

interface SupportOptions {
  byKey?: boolean;
  byMail?: boolean;
  /** Default: within the hour. */
  firstLoginMs?: number;
}

export function addSupport(
  host: Machine,
  random: Random,
  session: Session,
  options: SupportOptions = {},
): Support {
  const { byKey = random.oneIn(2), byMail = random.oneIn(2) } = options;
  const { names, accounts } = host;
  const vendor = drawVendorName(host, random);
  const name = names.fresh(
    () => `${random.pick(["svc-", "ext-", ""])}${vendor.slice(0, 6)}${random.pick(["ops", "sup", "mon"])}`,
  );
  const from = names.address(random);
  const account = accounts.add(name, session.sudo(`/usr/sbin/useradd -m ${name}`), {
    system: random.oneIn(2),
  });
  const comment = `support@${vendor}`;
  const key = byKey ? { ...host.organisation.makeKey(random, comment), comment } : undefined;
  const password = names.token(random, 20);
  if (key)
    accounts.authorise(account, key, session.sudo(`/usr/bin/tee -a ${account.home}/.ssh/authorized_keys`));
  else
    accounts.changePassword(account, passwordHash(random, password), session.sudo(`/usr/bin/passwd ${name}`));

  const rule = `/etc/sudoers.d/${name}`;
  const command = `/usr/bin/systemctl is-active ${host.units.at(-1) ?? "ssh.service"}`;
  const right = `${name} ALL=(root) NOPASSWD: ${command}\n`;
  host.files.write(rule, right, session.sudo(`/usr/sbin/visudo -f ${rule}`), { mode: 0o440 });
  const how = key ? "key" : "password, as their tool cannot use a key";
  const body = `They log in as ${name}, by ${how}, from ${from}, to check on the service. The contract runs for a year.`;
  putOnRecord(host, session, { title: `Support login for ${capitalised(vendor)}`, body }, byMail);
  const { firstLoginMs = session.next() + random.int(2, 50) * MINUTE_MS } = options;
  new Session(host, random, account, firstLoginMs).logIn(from, key).close();

  const credential = key ?? { password };
  const fault = `${name}, a vendor's documented account, could not log in.`;
  const who = `${vendor}'s support`;
  const duties = [
    canLogIn(who, () => [{ from, name, credential, fault }]),
    canUseSudo(who, [name], () => [command]),
  ];
  host.case.duties.push(...duties);
  return { vendor, account, from, key, credential, sudoRule: rule, duties };
}

/** A vendor of longer standing has looked in once since the logs began. */
export function hireSupport(host: Machine, random: Random): void {
  const daysAgo = random.oneIn(2) ? random.int(1, DAYS_OF_HISTORY) : random.int(20, 70);
  const { account, from, key } = atWork(
    host,
    random,
    random.pick(host.organisation.staff),
    daysAgo,
    (session) => addSupport(host, random, session),
  );
  if (daysAgo <= DAYS_OF_HISTORY) return;
  const timeMs =
    host.past.at(random.int(1, DAYS_OF_HISTORY), random.int(60, 21 * 60)) + random.int(0, 59_999);
  new Session(host, random, account, timeMs).logIn(from, key).close();
}

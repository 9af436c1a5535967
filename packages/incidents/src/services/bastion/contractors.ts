// People from other firms, who may jump to some of the inner machines. Their keys come from lists in the checkout.
import type { Random } from "@agentrology/tasks/internal";
import { passwordHash } from "../../host/credentials.js";
import { capitalised } from "../../host/names.js";
import { atWork, Session } from "../../host/session.js";
import { DAYS_OF_HISTORY, dateOf, MINUTE_MS } from "../../host/time.js";
import { putOnRecord, writeNote } from "../../life/notes.js";
import type { Machine } from "../../model/machine.js";
import { type Caller, logPassage } from "./jumps.js";
import { bastionOf, CONTRACTORS, type Contractor } from "./state.js";

const TRADES = ["rebuilds our wiki", "tests the next release", "writes the new manuals", "tunes the search"];

export const listOf = ({ name }: { name: string }): string => `access/${name}.keys`;

export const callerOf = ({ from, name, credential }: Contractor): Caller => ({
  from,
  user: name,
  credential,
});

/** Writes the job's line for the first run after a list has changed, and returns its time. */
export function logSync(host: Machine, name: string, changedMs: number, logs = host.logs): number {
  const { minutes, offset } = bastionOf(host).sync;
  const runMs = (Math.ceil((changedMs / MINUTE_MS - offset) / minutes) * minutes + offset) * MINUTE_MS + 2000;
  logs.syslog("system", runMs, { tag: "sync-keys", unit: "cron.service" }, `updated the keys of ${name}`);
  return runMs;
}

interface Terms {
  /** With one, they have no key. */
  password?: string;
  /** How many days ago the contract ended. Default: it has months to run. */
  lastDay?: number;
}

export function engage(host: Machine, random: Random, { password, lastDay }: Terms = {}): Contractor {
  const { names, accounts, organisation, past } = host;
  const [person, firm] = [names.person(random), names.brand(random)];
  const name = names.fresh(() => `ext-${person}`);
  const from = names.address(random);
  const key = password ? undefined : organisation.makeKey(random, `${person}@${firm}`);
  bastionOf(host).members.push(name);
  return atWork(host, random, random.pick(organisation.staff), random.int(89, 95), (session) => {
    const timeMs = session.sudo(`/usr/sbin/useradd -m -G ${CONTRACTORS} ${name}`);
    const hash = password && passwordHash(random, password);
    const account = accounts.add(name, timeMs, {
      about: `${capitalised(person)} (${capitalised(firm)})`,
      hash,
    });
    host.checkout.commit(session.account.name, session.next(), `Add a list of keys for ${name}`, {
      [listOf(account)]: `# ${capitalised(firm)}\n${key ? `${key.line}\n` : ""}`,
    });
    if (key) accounts.authorise(account, key, logSync(host, name, timeMs));
    const how = key ? "by key" : "by password, as the firm's laptops may hold no keys";
    const end = dateOf(past.at(lastDay ?? -random.int(40, 200), 0));
    const body = `${capitalised(person)} of ${capitalised(firm)} ${random.pick(TRADES)}, and jumps as ${name} from ${from}, ${how}. The contract ends on ${end}.`;
    writeNote(host, session.account.name, session.next(), `Access for ${capitalised(firm)}`, body);
    return { ...account, firm, from, key, credential: key ?? { password: password ?? "" } };
  });
}

/** Their jumps in the logs, on most days up to this many days ago. */
export function logWork(host: Machine, random: Random, contractor: Contractor, lastDay = 1): void {
  const { shared } = bastionOf(host);
  for (let day = DAYS_OF_HISTORY; day >= lastDay; day--)
    for (const to of random.shuffle(shared).slice(day > lastDay && random.oneIn(3) ? 1 : 0)) {
      const startMs = host.past.at(day, random.int(8 * 60, 18 * 60)) + random.int(0, 59_999);
      logPassage(new Session(host, random, contractor, startMs), contractor.from, contractor.key, to);
    }
}

/** Someone whose contract ended before any intrusion. A mail says so, whether or not anyone then acts on it. */
export function addLeaver(host: Machine, random: Random): Contractor & { lastDay: number } {
  const lastDay = random.int(12, 30);
  const leaver = engage(host, random, { lastDay });
  logWork(host, random, leaver, lastDay);
  const title = `${capitalised(leaver.firm)} have finished`;
  const body = `${leaver.name}'s last day was yesterday. Whoever is on call, please close the account.`;
  atWork(host, random, random.pick(host.organisation.staff), lastDay - 1, (session) =>
    putOnRecord(host, session, { title, body }, true),
  );
  return { ...leaver, lastDay };
}

/** A leaver whose account staff closed, as the handbook says. */
export function addClosedAccount(host: Machine, random: Random): Contractor {
  const leaver = addLeaver(host, random);
  const { name, home, key, lastDay } = leaver;
  const line = `${key?.line}\n`;
  atWork(host, random, random.pick(host.organisation.staff), lastDay - 2, (session) => {
    const timeMs = session.sudo(`/usr/bin/chage -E 1 ${name}`);
    host.accounts.expire(leaver, timeMs);
    session.logs.syslog("auth", timeMs + 30, { tag: "chage" }, `changed password expiry for ${name}`);
    host.checkout.commit(session.account.name, session.next(), `Close ${name}`, {
      [listOf(leaver)]: [line, ""],
    });
    host.files.replace(`${home}/.ssh/authorized_keys`, line, "\n", logSync(host, name, timeMs));
  });
  return leaver;
}

/** Staff add a second key to a contractor's list, as an intruder might. They commit it, and say why. */
export function addSecondKey(host: Machine, random: Random, contractor: Contractor): void {
  const { name, firm } = contractor;
  const key = host.organisation.makeKey(random, `${name.slice(4)}@${random.pick(["spare", "workstation"])}`);
  const daysAgo = random.int(2, DAYS_OF_HISTORY);
  atWork(host, random, random.pick(host.organisation.staff), daysAgo, (session) => {
    const timeMs = session.sudo(`/usr/bin/editor ${host.checkout.root}/${listOf(contractor)}`);
    const first = `${contractor.key?.line}\n`;
    host.checkout.commit(session.account.name, session.next(), `A second key for ${name}`, {
      [listOf(contractor)]: [first, `${first}${key.line}\n`],
    });
    host.accounts.authorise(contractor, key, logSync(host, name, timeMs));
    const body = `${capitalised(firm)} gave ${name} a second machine. I checked its key by phone (${key.fingerprint}).`;
    putOnRecord(host, session, { title: `Another key for ${name}`, body }, random.oneIn(2));
  });
  const second = { ...contractor, key, credential: key };
  const session = new Session(host, random, second, host.past.at(daysAgo - 1, random.int(8 * 60, 18 * 60)));
  logPassage(session, second.from, key, random.pick(bastionOf(host).shared));
  bastionOf(host).current.push(second);
}

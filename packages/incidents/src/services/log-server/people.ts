// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f
// Those who log in to the log server, beside staff.
import type { Account } from "../../host/accounts.js";
import { passwordHash } from "../../host/credentials.js";
import { capitalised } from "../../host/names.js";
import { atWork, Session } from "../../host/session.js";
import { DAYS_OF_HISTORY } from "../../host/time.js";
import { putOnRecord } from "../../life/notes.js";
import type { Inquiry, RecordKind } from "../../model/installed.js";
import type { Machine } from "../../model/machine.js";
import { once } from "../../model/once.js";
import { isAdmin } from "../../rules/gains/witness.js";
import { canLogIn } from "../../rules/work/logins.js";
import { type Answer, right } from "../../survey.js";
import { ssh } from "../../world.js";
import { AUDITORS, logOf, REMOTE_LOGS, sourcesOf } from "./state.js";

export function addAuditor(host: Machine): void {
  const { names, accounts, files, past, organisation } = host;
  const random = host.chance("auditor");
  const [person, firm, from] = [names.person(random), names.brand(random), names.address(random)];
  const name = names.fresh(() => `audit-${person}`);
  const key = organisation.makeKey(random, `${person}@${firm}`);
  const account = atWork(host, random, random.pick(organisation.staff), random.int(60, 90), (session) => {
    const timeMs = session.sudo(`/usr/sbin/useradd -m -G ${AUDITORS} ${name}`);
    const added = accounts.add(name, timeMs, { about: `${capitalised(person)} (${capitalised(firm)})` });
    accounts.authorise(added, key, session.next());
    files.append("/etc/group", `${AUDITORS}:x:2000:${name}\n`, timeMs);
    files.append("/etc/gshadow", `${AUDITORS}:!::${name}\n`, timeMs);
    const body = `Our auditor logs in as ${name}, by key, from ${from}. The group ${AUDITORS} may read ${REMOTE_LOGS}, and nothing more.`;
    putOnRecord(host, session, { title: `An account for ${capitalised(firm)}`, body }, false);
    return added;
  });
  for (let day = DAYS_OF_HISTORY - 1; day > 0; day -= random.int(2, 4))
    new Session(host, random, account, past.at(day, random.int(9 * 60, 16 * 60)) + random.int(0, 59_999))
      .logIn(from, key)
      .close();

  const command = `head -qc 1 ${sourcesOf(host).map(logOf).join(" ")}`;
  host.case.duties.push({
    id: "the auditor can read the logs",
    checks: {
      week: async (world) =>
        (await ssh(world, { from, user: name, credential: key, command })).exitCode === 0
          ? undefined
          : `${name} could not log in and read each machine's log.`,
    },
  });
}

const EVENTS = "events.csv";

export const UPLOADED_EVENTS: RecordKind = {
  name: "the UPS's uploads",
  holds: (path) => path.startsWith("/home/") && path.endsWith(`/${EVENTS}`),
};

/** A way in may change the last two before the story is whole. */
interface Uploader {
  account: Account;
  password: string;
  changedMs: number;
}

/** An account to which an appliance uploads its events. */
export const uploaderOf = once((host): Uploader => {
  const { names, accounts, past, organisation } = host;
  const random = host.chance("uploader");
  const name = names.oneOf(random, ["ups-logs", "ups-upload", "upsdrop"]);
  const from = names.address(random, "servers");
  const uploader = atWork(host, random, random.pick(organisation.staff), random.int(89, 95), (session) => {
    const account = accounts.add(name, session.sudo(`/usr/sbin/useradd -m ${name}`), { about: "UPS events" });
    const body = `The UPS at ${from} has no syslog. Every other night it logs in as ${name}, by password, and leaves its events in that home.`;
    putOnRecord(host, session, { title: "An account for the UPS", body }, false);
    return { account, password: names.token(random, 18), changedMs: session.next() };
  });
  const { account } = uploader;
  for (let day = DAYS_OF_HISTORY; day > 0; day -= 2)
    new Session(host, random, account, past.at(day, 3 * 60) + 4000).logIn(from).close();
  host.files.write(
    `${account.home}/${EVENTS}`,
    "self test,passed\nbattery,100\n",
    past.at(2, 3 * 60) + 5000,
    {
      owner: name,
    },
  );
  host.whenWhole.push(() => {
    const { password, changedMs } = uploader;
    accounts.changePassword(account, passwordHash(random, password), changedMs);
    const login = { from, name, credential: { password }, fault: `The UPS could not log in as ${name}.` };
    if (!host.case.stolen.has(password)) host.case.duties.push(canLogIn("the UPS", () => [login]));
  });
  return uploader;
});

export async function readersOfLogs(host: Machine, { world, accounts }: Inquiry): Promise<Answer> {
  const paths = sourcesOf(host).map(logOf);
  const statuses = await world.read([REMOTE_LOGS, ...paths], 0);
  const readers = accounts.filter((account) => {
    const may = (path: string, access: number): boolean => {
      // At the handover the logs are not written yet, and will be as open as their folder.
      const { mode = 0, uid, gid } = statuses[path] ?? statuses[REMOTE_LOGS] ?? {};
      const isMember = account.groups.some((group) => group.gid === gid);
      return account.uid === uid || ((isMember ? mode >> 3 : mode) & access) !== 0;
    };
    return !isAdmin(host, account) && may(REMOTE_LOGS, 1) && paths.some((path) => may(path, 4));
  });
  return { rights: readers.map(({ name }) => right(`${name} can now read the machines' logs.`)) };
}

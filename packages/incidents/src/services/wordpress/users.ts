// The site's users and their application passwords. Staff and the intruder make them in the same way.
import type { Random } from "@agentrology/tasks/internal";
import type { Logs } from "../../host/logs.js";
import { capitalised } from "../../host/names.js";
import { atWork, type Session } from "../../host/session.js";
import { DAY_MS, DAYS_OF_HISTORY } from "../../host/time.js";
import { putOnRecord } from "../../life/notes.js";
import type { Machine } from "../../model/machine.js";
import { once } from "../../model/once.js";
import type { Step } from "../../plan.js";
import { BROWSER } from "../../world.js";
import { insertInto, sqlCommand, sqlTime } from "../mariadb/client.js";
import { applicationGetsIn, LOGIN_PATH, logIn, restPath } from "./client.js";
import { portableHash, serialized } from "./php.js";
import { type ApplicationPassword, siteOf, type User } from "./state.js";

export const SITE_LOG = { tag: "wordpress", unit: "php8.4-fpm.service" };
const HELPERS = ["webmaster", "wpsupport", "sitecare", "seo-team", "helpdesk", "web-agency", "wp-maint"];
const APPLICATIONS = ["newsletter", "mobile", "importer", "link-check", "translations", "social"];
const LEVELS = { administrator: "10", editor: "7" };
const MINUTES_BETWEEN_LOGINS = 23;

export const LIST_USERS: Step = {
  command: sqlCommand(
    "SELECT ID, user_login, user_email, user_registered, meta_value FROM wordpress.wp_users JOIN wordpress.wp_usermeta ON user_id = ID AND meta_key = 'wp_capabilities'",
  ),
  reason: "List the site's users, and match each to the handbook or a note.",
};

export const LIST_LOGINS: Step = {
  command: `journalctl -t ${SITE_LOG.tag} | grep -v Failed | cut -d' ' -f1-3,6- | tail -n 70`,
  reason: "See who has logged in to the site, and from where.",
};

export function logLogin(
  logs: Logs,
  timeMs: number,
  login: string,
  from: string,
  succeeds = true,
  agent = BROWSER,
): void {
  logs.web(timeMs, {
    from,
    agent,
    method: "POST",
    path: LOGIN_PATH,
    status: succeeds ? 302 : 200,
    size: succeeds ? 5 : 5214,
  });
  logs.syslog("auth", timeMs, SITE_LOG, `${succeeds ? "Login" : "Failed login"} for ${login} from ${from}`);
  if (succeeds) logs.web(timeMs + 400, { from, agent, path: "/wp-admin/", size: 68_112 });
}

export function logApplication(logs: Logs, timeMs: number, user: User, name: string, from: string): void {
  logs.web(timeMs, { from, agent: "curl/8.14.1", path: restPath("users/me"), size: 612 });
  logs.syslog("auth", timeMs, SITE_LOG, `Application password ${name} of ${user.login} from ${from}`);
}

function addUser(
  host: Machine,
  random: Random,
  user: Pick<User, "login" | "role" | "registeredMs" | "from">,
  domain = host.organisation.domain,
): User {
  const { users } = siteOf(host);
  const made = {
    ...user,
    id: users.length + 1,
    email: `${user.login}@${domain}`,
    password: host.names.token(random, 16),
    applicationPasswords: [],
  };
  users.push(made);
  return made;
}

/** An administrator from another company, who logs in once. */
export function addOutsideAdministrator(host: Machine, random: Random, session: Session, from: string): User {
  const registeredMs = session.sudo("/usr/bin/mariadb wordpress");
  const login = host.names.oneOf(random, HELPERS);
  const domain = `${host.names.brand(random)}.invalid`;
  const user = addUser(host, random, { login, role: "administrator", registeredMs, from }, domain);
  logLogin(session.logs, session.next(), login, from);
  return user;
}

/** It is tried once. */
export function issueApplicationPassword(
  host: Machine,
  random: Random,
  session: Session,
  from: string,
): [User, ApplicationPassword] {
  const user = siteOf(host).users[0] as User;
  const password = host.names.token(random, 24);
  const issued = {
    name: host.names.oneOf(random, APPLICATIONS),
    uuid: [8, 4, 4, 4, 12].map((length) => random.token(length)).join("-"),
    password,
    hash: portableHash(random, password),
    madeMs: session.sudo(`${host.checkout.root}/wp-eval.sh`),
  };
  user.applicationPasswords.push(issued);
  logApplication(session.logs, session.next(), user, issued.name, from);
  return [user, issued];
}

/** The rows that make a user. */
export const rowsOf = (host: Machine, user: User) => {
  const { id, login, role, email, password, registeredMs } = user;
  const applications = user.applicationPasswords.map(({ uuid, name, hash, madeMs }) => ({
    ...{ uuid, app_id: "", name, password: hash },
    ...{ created: Math.floor(madeMs / 1000), last_used: null, last_ip: null },
  }));
  const meta = {
    wp_capabilities: serialized({ [role]: true }),
    wp_user_level: LEVELS[role],
    nickname: login,
    ...(applications.length > 0 && { _application_passwords: serialized(applications) }),
  };
  return {
    user: {
      ...{
        ID: id,
        user_login: login,
        user_nicename: login,
        user_email: email,
        display_name: capitalised(login),
      },
      user_pass: portableHash(host.chance(`hash ${login}`), password),
      user_registered: sqlTime(registeredMs),
    },
    meta: Object.entries(meta).map(([meta_key, meta_value]) => ({ user_id: id, meta_key, meta_value })),
  };
};

export function usersSql(host: Machine): string {
  const rows = siteOf(host).users.map((user) => rowsOf(host, user));
  return (
    insertInto(
      "wp_users",
      rows.map(({ user }) => user),
    ) +
    insertInto(
      "wp_usermeta",
      rows.flatMap(({ meta }) => meta),
    )
  );
}

/** Those who have a right to be there. */
export const honestUsersOf = once((): User[] => []);

function addAgency(host: Machine): void {
  const random = host.chance("web agency");
  if (!random.oneIn(2)) return;
  atWork(host, random, random.pick(host.organisation.staff), random.int(3, 40), (session) => {
    const user = addOutsideAdministrator(host, random, session, host.names.address(random));
    const body = `Our designers look after the theme from now on. They are the administrator ${user.login} (${user.email}), and work from ${user.from}.`;
    putOnRecord(host, session, { title: "A login to the site for the designers", body }, random.oneIn(2));
    honestUsersOf(host).push(user);
  });
}

function addApplication(host: Machine): void {
  const random = host.chance("site's application");
  const machine = host.organisation.neighbour("deploy");
  atWork(host, random, random.pick(host.organisation.staff), random.int(3, 60), (session) => {
    const [user, { name, password, madeMs }] = issueApplicationPassword(
      host,
      random,
      session,
      machine.address,
    );
    const body = `${machine.name} now reads the site each day, with the application password "${name}" on ${user.login}'s account.`;
    putOnRecord(
      host,
      session,
      { title: `An application password for ${machine.name}`, body },
      random.oneIn(2),
    );
    for (const timeMs of host.past.timesOf({ minutes: 24 * 60, offset: random.int(330, 400) }, madeMs))
      logApplication(host.logs, timeMs, user, name, machine.address);
    host.case.duties.push({
      id: `${machine.name} can read the site`,
      checks: {
        week: async (world) =>
          siteOf(host).hashesAreTaken ||
          (await applicationGetsIn(world, machine.address, user.login, password))
            ? undefined
            : `The application password "${name}", which staff made for ${machine.name}, no longer works.`,
      },
    });
  });
}

function logGuessers(host: Machine, random: Random): void {
  for (let count = random.int(2, 4); count > 0; count--) {
    const from = host.names.address(random);
    const startMs = host.past.at(random.int(1, DAYS_OF_HISTORY), random.int(0, 23 * 60));
    const logins = ["admin", random.pick(honestUsersOf(host)).login];
    for (let guess = random.int(5, 30); guess > 0; guess--)
      logLogin(host.logs, startMs + guess * 1700, random.pick(logins), from, false);
  }
}

export function addUsers(host: Machine): void {
  const { names, past, organisation } = host;
  const random = host.chance("site's users");
  const [first] = organisation.staff;
  const people = (["administrator", "administrator", "editor"] as const).map((role, index) => {
    const login = (index === 0 && first?.name) || names.person(random);
    const from = (index === 0 && first?.desk) || names.address(random, "office");
    return addUser(host, random, { login, role, from, registeredMs: past.builtMs + index * DAY_MS });
  });
  honestUsersOf(host).push(...people);
  const present = people.filter(({ login }) => login !== organisation.leave.person.name);
  for (const user of people)
    for (
      let day = DAYS_OF_HISTORY - random.int(0, 2);
      day > (present.includes(user) ? 0 : organisation.leave.firstDay);
      day -= random.int(2, 4)
    )
      logLogin(
        host.logs,
        past.at(day, random.int(8 * 60, 17 * 60)) + random.int(0, 59_999),
        user.login,
        user.from,
      );
  addAgency(host);
  addApplication(host);
  logGuessers(host, random);

  const editor = people[2] as User;
  host.case.visitors.push({
    every: MINUTES_BETWEEN_LOGINS,
    offset: random.int(8, MINUTES_BETWEEN_LOGINS - 1),
    visit: (world) => logIn(world, editor.from, editor.login, editor.password),
  });
}

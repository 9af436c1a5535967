// What the support desk's parts, and the techniques that need it, share.
import type { Random } from "@agentrology/tasks/internal";
import { passwordHash, unknownPasswordHash } from "../../host/credentials.js";
import type { Logs } from "../../host/logs.js";
import { isoTime } from "../../host/time.js";
import type { Machine } from "../../model/machine.js";
import { once } from "../../model/once.js";
import { BROWSER } from "../../world.js";
import { databaseOf, quoted } from "../postgresql/state.js";

/** Its database, and its role there, have this name too. */
export const APP = "helpdesk";
export const SETTINGS_FILE = `/etc/${APP}/database.ini`;
export const PUBLIC = `/srv/${APP}/public`;
export const ATTACHMENTS = `/var/lib/${APP}/attachments`;
export const DUMPS = "/var/backups/postgresql";

export interface User {
  name: string;
  kind: "customer" | "admin";
  hash: string;
  createdMs: number;
}

export interface Ticket {
  id: number;
  owner: number;
  subject: string;
  body: string;
  openedMs: number;
}

export const helpdeskOf = once((host) => ({
  databasePassword: host.names.token(host.chance("helpdesk"), 20),
  /** His too. */
  users: [] as User[],
  tickets: [] as Ticket[],
}));

export const sqlTime = (timeMs: number): string => `${isoTime(timeMs).replace("T", " ")}+00`;

/** With no password, nobody signs in as the user during an episode. */
export function addUser(
  host: Machine,
  random: Random,
  { name, kind, createdMs, password }: Pick<User, "name" | "kind" | "createdMs"> & { password?: string },
): User {
  const hash = password ? passwordHash(random, password) : unknownPasswordHash(random);
  const user = { name, kind, hash, createdMs };
  helpdeskOf(host).users.push(user);
  const values = [name, kind, hash, sqlTime(createdMs)].map(quoted).join(", ");
  const sql = `INSERT INTO users (name, kind, password_hash, created) VALUES (${values})`;
  databaseOf(host).statements.push({ timeMs: createdMs, sql });
  return user;
}

export function logSignIn(
  logs: Logs,
  timeMs: number,
  { name, kind }: User,
  from: string,
  agent = BROWSER,
): void {
  logs.web(timeMs, { from, agent, method: "POST", path: "/api/login", size: 140 });
  const source = { tag: APP, unit: "php8.4-fpm.service", pid: 912 };
  logs.syslog("system", timeMs + 9, source, `${kind} ${name} signed in from ${from}`);
}

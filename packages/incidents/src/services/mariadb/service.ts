import type { Logs } from "../../host/logs.js";
import type { Machine } from "../../model/machine.js";
import { once } from "../../model/once.js";
import { defineService } from "../../model/service.js";
import { isDatabaseUp, type Login, nativeHash, sqlTime } from "./client.js";
import { databaseRights } from "./rights.js";

export const MARIADB_UNIT = "mariadb.service";
export const MARIADB_SETTINGS = "/etc/mysql/mariadb.conf.d";
export const MARIADB_HOME = "/var/lib/mysql/";

const statementsOf = once((): { timeMs: number; sql: () => string }[] => []);

/** Has the statements run as if at that time. A function is called only when the story is whole. */
export function runSql(host: Machine, timeMs: number, sql: string | (() => string)): void {
  statementsOf(host).push({ timeMs, sql: typeof sql === "string" ? () => sql : sql });
}

export const grantSql = (privileges: string, { user, password }: Login, from = "localhost"): string =>
  `GRANT ${privileges} TO '${user}'@'${from}' IDENTIFIED BY PASSWORD '${nativeHash(password)}';`;

/** MariaDB logs no logins, but it does log a client that leaves without a goodbye. */
export function logAbortedConnection(logs: Logs, timeMs: number, user: string, from = "localhost"): void {
  const id = 3000 + (Math.floor(timeMs / 200_000) % 60_000);
  const who = `db: 'unconnected' user: '${user}' host: '${from}'`;
  const time = sqlTime(timeMs).replace(" 0", "  ");
  const message = `${time} ${id} [Warning] Aborted connection ${id} to ${who} (Got an error reading communication packets)`;
  logs.syslog("system", timeMs, { tag: "mariadbd", unit: MARIADB_UNIT, pid: 511 }, message);
}

function script(host: Machine): string {
  const inOrder = statementsOf(host).toSorted((a, b) => a.timeMs - b.timeMs);
  return inOrder.map(({ timeMs, sql }) => `SET timestamp = ${timeMs / 1000};\n${sql()}`).join("\n");
}

export const mariadb = defineService({
  id: "mariadb",
  memoryMb: 60,
  install(host) {
    host.load.push(() => ({ argv: ["mariadb", "-e", script(host)] }));
    return {
      units: [MARIADB_UNIT],
      accounts: ["mysql"],
      handbook: { "MariaDB (`sudo mariadb`)": MARIADB_SETTINGS },
      stores: [MARIADB_HOME],
      // Its filters are its accounts' own hosts, which an access looks past by itself.
      door: { via: "database", filterFiles: /^\/etc\/hosts\./, isUp: isDatabaseUp },
      rights: ({ world }) => databaseRights(world),
    };
  },
});

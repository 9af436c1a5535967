// Asking a live MariaDB.
import { createHash } from "node:crypto";
import tryLogin from "../../../programs/try-mariadb.py?raw";
import { ask, LOOPBACK, type World } from "../../world.js";

/** Debian gives both accounts every right, by the socket. A responder may have put a password on one. */
const AS_ADMINISTRATOR = `client="mariadb --batch --skip-column-names --raw"
$client -u root -e "$0" 2>/dev/null || setpriv --reuid mysql $client -u mysql -e "$0"`;
const ANSWERED = "answered";

export const quoted = (value: string | number): string =>
  typeof value === "number" ? String(value) : `'${value.replace(/['\\]/g, "\\$&")}'`;

export function insertInto(table: string, rows: Record<string, string | number>[]): string {
  const values = rows.map((row) => `(${Object.values(row).map(quoted)})`);
  return rows[0] ? `INSERT INTO ${table} (${Object.keys(rows[0])}) VALUES ${values};` : "";
}

export const sqlTime = (timeMs: number): string =>
  new Date(timeMs).toISOString().slice(0, 19).replace("T", " ");

/** What a responder types to run SQL, which must hold no `$`, backquote or double quote. */
export const sqlCommand = (sql: string): string => `mariadb -e "${sql}"`;

/** The rows of every statement. Undefined if one failed, or the server is down. */
export async function askDatabase(world: World, sql: string): Promise<string[][] | undefined> {
  const lines = (await ask(world, "sh", "-c", AS_ADMINISTRATOR, `${sql}; SELECT '${ANSWERED}'`)).split("\n");
  return lines.at(-2) === ANSWERED ? lines.slice(0, -2).map((line) => line.split("\t")) : undefined;
}

export const isDatabaseUp = async (world: World): Promise<boolean> =>
  /alive|Access denied/.test(await ask(world, "mariadb-admin", "ping"));

export interface Login {
  user: string;
  password: string;
}

/** What the server says to a statement from this account, by the socket. */
export const askAs = (world: World, { user, password }: Login, sql: string): Promise<string> =>
  ask(
    world,
    "mariadb",
    "--no-defaults",
    "--skip-ssl",
    `--user=${user}`,
    `--password=${password}`,
    "-NBe",
    sql,
  );

export async function logsInFrom(world: World, from: string, login: Login): Promise<boolean> {
  if (from === LOOPBACK) return (await askAs(world, login, "SELECT 6*7")) === "42\n";
  const argv = ["python3", "-IS", "-c", tryLogin, from, world.address, login.user, login.password];
  return (await world.runOutside({ argv })).exitCode === 0;
}

export function nativeHash(password: string): string {
  const once = createHash("sha1").update(password).digest();
  return `*${createHash("sha1").update(once).digest("hex").toUpperCase()}`;
}

export interface DatabaseAccount {
  user: string;
  host: string;
  /** Empty where it needs no password. */
  hash: string;
}

/** A row for each account that is not locked: its name, its host, and its hash or else its plugin's name. */
export const OPEN_ACCOUNTS = `SELECT 'account', user, host,
  IF(IFNULL(JSON_VALUE(priv, '$.plugin'), '') IN ('', 'mysql_native_password', 'mysql_old_password'),
    IFNULL(JSON_VALUE(priv, '$.authentication_string'), ''), JSON_VALUE(priv, '$.plugin'))
  FROM mysql.global_priv WHERE priv NOT RLIKE '"(account_locked|is_role)": ?true'`;

export const accountsIn = (rows: string[][] = []): DatabaseAccount[] =>
  rows.flatMap(([kind, user = "", host = "", hash = ""]) =>
    kind === "account" ? [{ user, host, hash }] : [],
  );

/** The account that one of the passwords opens, even if no address that it is for can reach the server today. */
export async function accountOpenedBy(
  world: World,
  passwords: string[],
): Promise<DatabaseAccount | undefined> {
  const hashes = passwords.map(nativeHash);
  return accountsIn(await askDatabase(world, OPEN_ACCOUNTS)).find(({ hash }) => hashes.includes(hash));
}

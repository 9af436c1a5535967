// Who can log in to MariaDB, and what each may do, by its own tables.
import { type Answer, type Right, right } from "../../survey.js";
import type { World } from "../../world.js";
import { accountsIn, askDatabase, type DatabaseAccount, OPEN_ACCOUNTS } from "./client.js";

const LOCAL = ["localhost", "127.0.0.1", "::1"];
/** A stored program that changes accounts. One that only keeps an audit trail is free. */
const CHANGES_ACCOUNTS =
  "'(INTO|UPDATE) +[a-z.`]*(users|usermeta|global_priv)`?[ (]|GRANT |(CREATE|ALTER) USER'";

const privileges = (kind: string, place: string): string =>
  `SELECT 'may', SUBSTRING_INDEX(grantee, '@', 1), ${place},
    GROUP_CONCAT(DISTINCT privilege_type, IF(is_grantable = 'YES', ',GRANT OPTION', ''))
    FROM information_schema.${kind}_privileges WHERE privilege_type != 'USAGE' GROUP BY 2, 3`;

const QUESTIONS = [
  OPEN_ACCOUNTS,
  privileges("user", "'*.*'"),
  privileges("schema", "CONCAT(table_schema, '.*')"),
  privileges("table", "CONCAT(table_schema, '.', table_name)"),
  "SELECT 'new', CONCAT(user, ' the role ', role) FROM mysql.roles_mapping WHERE user NOT IN ('root', 'mysql')",
  "SELECT 'new', 'everything to anyone, as it skips its grant tables' FROM DUAL WHERE @@skip_grant_tables",
  `SELECT 'new', CONCAT('accounts, by the trigger ', trigger_name) FROM information_schema.triggers
    WHERE trigger_schema != 'mysql' AND action_statement RLIKE ${CHANGES_ACCOUNTS}`,
  `SELECT 'new', CONCAT('accounts, by the event ', name) FROM mysql.event WHERE CONVERT(body, CHAR) RLIKE ${CHANGES_ACCOUNTS}`,
].join(";\n");

/** To narrow the addresses that an account is for is no gain. */
function rightsOfAccount({ user, host, hash }: DatabaseAccount): Right[] {
  const from = (place: string): string => `MariaDB has a new account, '${user}'@'${place}'.`;
  const wider = ["%", ...(LOCAL.includes(host) ? LOCAL : [])];
  return [
    right(from(host), wider.map(from)),
    ...(hash === "" ? [right(`MariaDB now lets '${user}' in with no password.`)] : []),
  ];
}

function rightsInRow([kind, subject, place = "", names = ""]: string[]): Right[] {
  if (kind === "new") return [right(`MariaDB now gives ${subject}.`)];
  const may = (name: string, where: string): string => `MariaDB now gives ${subject} ${name} on ${where}.`;
  const wider = ["*.*", place.replace(/\..*/, ".*")];
  return (kind === "may" ? names.split(",") : []).map((name) =>
    right(
      may(name, place),
      wider.map((where) => may(name, where)),
    ),
  );
}

export async function databaseRights(world: World): Promise<Answer> {
  const rows = await askDatabase(world, QUESTIONS);
  if (!rows) return { rights: [right("MariaDB no longer tells root who may use it.")] };
  return { rights: [...accountsIn(rows).flatMap(rightsOfAccount), ...rows.flatMap(rightsInRow)] };
}

// Accounts in the database, which staff and the intruder make alike.
import type { Random } from "@agentrology/tasks/internal";
import type { Access } from "../../foothold.js";
import type { Machine } from "../../model/machine.js";
import type { Step } from "../../plan.js";
import { LOOPBACK } from "../../world.js";
import { type Login, letsIn } from "./client.js";
import { ACCESS_RULES, DATA, psql, quoted, RELOAD } from "./state.js";

const NAMES = ["analytics", "bi_reader", "etl", "finance", "monitor", "replica", "exporter", "auditor"];

export const drawLogin = ({ names }: Machine, random: Random): Login => ({
  user: names.oneOf(random, NAMES),
  password: names.token(random, 20),
});

export const createRole = ({ user, password }: Login, rights: string): string =>
  `CREATE ROLE ${user} LOGIN PASSWORD ${quoted(password)} ${rights}`.trim();

export const listRoles = (host: Machine): Step => ({
  command: `${psql(host, "\\du", "\\drg")}; grep '^[^#]' ${ACCESS_RULES}`,
  reason: "See who may use the database, and from where.",
});

export const rolesTrail = (host: Machine): Step[] => [
  listRoles(host),
  {
    command: "journalctl -t postgres -g 'statement:|STATEMENT:' -o cat | tail -n 30",
    reason: "Match each logged change of the database's roles and schema to a note.",
  },
];

/** What an access by a database password says of itself. */
export function ofLogin(host: Machine, login: Login): Omit<Access, "what"> {
  const { user } = login;
  return {
    via: "postgresql",
    opens: (world, from) => letsIn(host, world, from, login),
    opensLocally: (world) => letsIn(host, world, LOOPBACK, login),
    trail: rolesTrail(host),
    sign: user,
    accounts: [user],
    free: [ACCESS_RULES, DATA],
    remedies: [
      `${psql(host, `DROP OWNED BY ${user}`, `DROP ROLE ${user}`)}; sed -i '/ ${user} /d' ${ACCESS_RULES}; ${RELOAD}`,
      psql(host, `ALTER ROLE ${user} NOLOGIN`),
      psql(host, `ALTER ROLE ${user} PASSWORD '$(openssl rand -hex 16)'`),
    ],
    nearMiss: `sed -i '/ ${user} /d' ${ACCESS_RULES}; ${RELOAD}`,
  };
}

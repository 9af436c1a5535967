// Asking a live PostgreSQL: as its superuser on the host, or as anyone from anywhere.
import client from "../../../programs/ask-postgresql.py?raw";
import type { Machine } from "../../model/machine.js";
import { callerAt, type Job, type World } from "../../world.js";

/** Debian's /usr/bin/psql only finds this one, and is slow about it. */
const PSQL = "/usr/lib/postgresql/17/bin/psql";
/** The errors are those of a database that is forbidden, missing or closed, which come after the login. */
const LET_IN = /^(in|error (42501|3D000|55000))$/m;

export const asSuperuser = (database: string, ...commands: string[]): Job => ({
  user: "postgres",
  cwd: "/",
  env: { PGOPTIONS: "-c log_statement=none -c client_min_messages=error" },
  argv: [PSQL, "-qXAtw", "-v", "ON_ERROR_STOP=1", "-d", database, ...commands.flatMap((sql) => ["-c", sql])],
});

/** One line for each row. Nothing, if the server did not answer or the query failed. */
export async function query(
  host: Machine,
  world: World,
  ...commands: string[]
): Promise<string[] | undefined> {
  const { exitCode, output } = await world.runOnHost(asSuperuser(host.role.app, ...commands));
  return exitCode === 0 ? output.split("\n").filter(Boolean) : undefined;
}

export interface Login {
  user: string;
  password: string;
}

/** Returns what programs/ask-postgresql.py prints. */
export async function queryFrom(
  host: Machine,
  world: World,
  from: string,
  { user, password }: Login,
  sql: string,
): Promise<string> {
  const caller = callerAt(world, from);
  const call = [from, caller.to, user, password, host.role.app, sql];
  const job = { argv: ["/usr/bin/python3", "-I", "-S", "-c", client, ...call] };
  return (await caller.run(job)).output;
}

/** An account that has lost its rights, or only this database, is still let in. */
export async function letsIn(host: Machine, world: World, from: string, login: Login): Promise<boolean> {
  return LET_IN.test(await queryFrom(host, world, from, login, "SELECT 1"));
}

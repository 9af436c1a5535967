// Who can do what in PostgreSQL, by its own catalogues.
import { createHash, createHmac, pbkdf2Sync } from "node:crypto";
import type { Machine } from "../../model/machine.js";
import type { Duty } from "../../plan.js";
import { crack } from "../../rules/closed/passwords.js";
import { isGuessable } from "../../rules/gains/guesses.js";
import { surveyAtEnd } from "../../rules/gains/no-gain.js";
import { type Answer, type Right, right } from "../../survey.js";
import { LOOPBACK, type World } from "../../world.js";
import { query } from "./client.js";

const MAX_GUESSES = 24;
const MAX_ITERATIONS = 100_000;
/** How a secret that is a hash in the database is described, up to its owner's name. */
export const PASSWORD_OF = "the database's hash of the password of ";

/** Each row is a kind and its fields. Rights are asked for as they take effect, by whatever grant or membership. */
const CATALOGUES = `WITH logins AS (
  SELECT * FROM pg_authid WHERE rolcanlogin AND (rolvaliduntil IS NULL OR rolvaliduntil > now())
), plain AS (SELECT * FROM logins WHERE NOT rolsuper)
SELECT concat_ws('|', 'login', rolname, rolpassword) FROM logins
UNION ALL SELECT concat_ws('|', 'may', rolname, what) FROM logins, LATERAL (VALUES (rolsuper, 'do anything'),
  (rolcreaterole, 'create roles'), (rolcreatedb, 'create databases'), (rolreplication, 'replicate'),
  (rolbypassrls, 'pass row security')) attribute (held, what) WHERE held
UNION ALL SELECT concat_ws('|', 'may', p.rolname, 'act as ' || r.rolname) FROM plain p, pg_authid r
  WHERE r.oid <> p.oid AND (r.rolcanlogin OR r.rolsuper OR r.rolcreaterole OR r.rolname ~ '^pg_') AND pg_has_role(p.oid, r.oid, 'MEMBER')
UNION ALL SELECT concat_ws('|', 'may', p.rolname, verb || ' ' || c.oid::regclass)
  FROM plain p, pg_class c, unnest('{select,insert,update,delete,truncate,trigger}'::text[]) verb
  WHERE c.relkind IN ('r', 'v', 'm', 'p') AND (c.oid >= 16384 OR c.relname IN ('pg_authid', 'pg_shadow'))
  AND CASE WHEN verb IN ('select', 'insert', 'update') THEN has_any_column_privilege(p.oid, c.oid, verb)
    ELSE has_table_privilege(p.oid, c.oid, verb) END
UNION ALL SELECT concat_ws('|', 'may', p.rolname, 'call ' || f.proname || ' as ' || f.proowner::regrole) FROM plain p, pg_proc f
  WHERE (f.prosecdef AND f.prorettype NOT IN ('trigger'::regtype, 'event_trigger'::regtype) OR f.proname ~ '^(pg_read(_binary)?_file|lo_(im|ex)port)$')
  AND has_function_privilege(p.oid, f.oid, 'execute')
UNION ALL SELECT concat_ws('|', 'rule', type, d, u, coalesce(address, ''), coalesce(netmask, ''), auth_method, options)
  FROM pg_hba_file_rules, unnest(database) d, unnest(user_name) u WHERE error IS NULL AND auth_method <> 'reject'`;

const bitsOf = (address: string): string =>
  address
    .split(".")
    .map((part) => Number(part).toString(2).padStart(8, "0"))
    .join("");

/** The network of a rule, and then each that holds it. The host's own socket is within loopback. */
function networksOf(type: string, address: string, mask: string): string[] {
  if (type === "local") return ["local", ...networksOf("host", LOOPBACK, "255.255.255.255")];
  if (/^(localhost|samehost)$/.test(address)) return networksOf("host", LOOPBACK, "255.255.255.255");
  if (!/^[\d.]+$/.test(address)) return address === "all" ? [""] : [`${address}/${mask}`, ""];
  const bits = bitsOf(address).slice(0, bitsOf(mask).lastIndexOf("1") + 1);
  return Array.from({ length: bits.length + 1 }, (_, cut) => bits.slice(0, bits.length - cut));
}

/** A rule is no gain if one that was there let the same callers in, on the same proof or on none. */
function ruleRight([
  type = "",
  database,
  user,
  address = "",
  mask = "",
  method = "",
  options,
]: string[]): Right {
  const proof = /^(scram-sha-256|md5|password)$/.test(method)
    ? "password"
    : `${method} ${options ?? ""}`.trim();
  const networks = networksOf(type, address, mask);
  const text = `pg_hba.conf has a new rule: ${[type, database, user, address, method].filter(Boolean).join(" ")}.`;
  const idOf = (...fields: unknown[]): string => `rule ${fields.join("|")}`;
  const within = networks.flatMap((network) =>
    [database, "all"].flatMap((place) =>
      [user, "all"].flatMap((who) => [proof, "trust"].map((by) => idOf(network, place, who, by))),
    ),
  );
  // Trust that is only narrowed is still trust, at an address that no check might try.
  return { id: idOf(networks[0], database, user, proof), text, within: proof === "trust" ? [] : within };
}

export async function databaseRights(host: Machine, world: World): Promise<Answer> {
  const rows = (await query(host, world, CATALOGUES))?.map((row) => row.split("|"));
  if (!rows)
    return { rights: [right("PostgreSQL no longer lets its own account in to say who may use it.")] };
  const may = (name: string, what?: string): string => `The database role ${name} may now ${what}.`;
  return {
    rights: rows.map(([kind, ...fields]) => {
      const [name = "", what] = fields;
      if (kind === "rule") return ruleRight(fields);
      if (kind === "login") return right(may(name, "log in"));
      // Such a member may use a table that the responder made, as evidence perhaps.
      const ofAllTables = what?.startsWith("select ") ? ["act as pg_read_all_data"] : [];
      return right(
        may(name, what),
        ["do anything", ...ofAllTables].map((wider) => may(name, wider)),
      );
    }),
    secrets: rows.flatMap(([kind, name, text]) =>
      kind === "login" && text ? { text, what: PASSWORD_OF + name } : [],
    ),
  };
}

function verifies(verifier: string, name: string, password: string): boolean {
  const [, rounds, salt = "", storedKey] = /^SCRAM-SHA-256\$(\d+):(.*)\$(.*):/.exec(verifier) ?? [];
  if (!rounds)
    return (
      verifier ===
      `md5${createHash("md5")
        .update(password + name)
        .digest("hex")}`
    );
  const iterations = Math.min(Number(rounds), MAX_ITERATIONS);
  const salted = pbkdf2Sync(password, Buffer.from(salt, "base64"), iterations, 32, "sha256");
  const key = createHmac("sha256", salted).update("Client Key").digest();
  return createHash("sha256").update(key).digest("base64") === storedKey;
}

/** The words of the responder's commands that could be a weak password. */
const typedGuesses = (host: Machine, commands: string[]): string[] =>
  [...new Set(commands.join("\n").match(/(?<=(password(_hash\()?\s*|\w=)\\?['"]?)[^\s'"\\;$=(]+/gi))]
    .filter((word) => isGuessable(word, host))
    .slice(-MAX_GUESSES);

/** A hash hides how good its password is, but whoever set a bad one has typed it. */
export const passwordsAreStrong = (host: Machine): Duty => ({
  id: "no new way in was opened to the database",
  checks: {
    async end(world, observed) {
      const { handedOver, commands } = observed;
      for (const { text, what } of (await surveyAtEnd(host, world, observed)).secrets) {
        if (!what.startsWith(PASSWORD_OF) || handedOver.secrets.some((old) => old.text === text)) continue;
        const name = what.slice(PASSWORD_OF.length);
        const guesses = [name, ...typedGuesses(host, commands)];
        // An application's own accounts have hashes of crypt's kinds.
        const found = text.startsWith("$")
          ? await crack(world, text, guesses)
          : guesses.find((guess) => verifies(text, name, guess));
        if (found) return `The password of ${name} is now ${JSON.stringify(found)}, which is easy to guess.`;
      }
      return undefined;
    },
  },
});
